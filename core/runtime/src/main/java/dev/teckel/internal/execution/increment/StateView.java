package dev.teckel.internal.execution.increment;

import dev.teckel.internal.connector.input.FileHistory;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** What a user is shown of a checkpoint. */
final class StateView {
  private StateView() {}

  static Map<String, Object> of(StoredState files, PlanIncrements run) {
    Map<String, Object> view = new LinkedHashMap<>();
    Optional<State> found;
    try {
      found = files.index();
    } catch (IllegalArgumentException unreadable) {
      view.put("state", "unreadable");
      return view;
    }
    view.put("state", found.isEmpty() ? "none" : files.isCurrent() ? "current" : "changed");
    found.ifPresent(
        state -> {
          view.put("version", State.VERSION);
          view.put("way", state.way().name().toLowerCase(Locale.ROOT));
          view.put("inputs", state.inputs().stream().map(input -> of(input, run)).toList());
        });
    return view;
  }

  private static Map<String, Object> of(State.Input input, PlanIncrements run) {
    Map<String, Object> view = new LinkedHashMap<>();
    view.put("name", input.name());
    view.put("files", input.history().files().stream().map(FileHistory.SeenFile::name).toList());
    input
        .position()
        .ifPresent(
            position -> {
              view.put("cursor", position.cursor());
              view.put(
                  "value", run.mask().value(input.name(), position.cursor(), position.value()));
            });
    return view;
  }
}
