package dev.teckel.internal.execution.increment;

import dev.teckel.internal.connector.input.FileHistory.SeenFile;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** An input with {@code incremental: files}. */
final class NewFiles implements IncrementalInput {
  private final InputSource declared;
  private final TrackedInput input;
  private final Relation whole;
  private final Set<String> newToAny = new HashSet<>();

  NewFiles(InputSource declared, TrackedInput input, Relation whole, List<Intake> destinations) {
    this.declared = declared;
    this.input = input;
    this.whole = whole;
    destinations.forEach(destination -> newToAny.addAll(newTo(destination)));
  }

  @Override
  public Relation rows() {
    return rowsOf(newToAny);
  }

  private Relation rowsOf(Set<String> names) {
    Map<String, String> keys = new HashMap<>();
    names.forEach(name -> keys.put(name, ""));
    return whole.on(input.scan((Plan.Scan) whole.plan(), keys).plan());
  }

  /**
   * Under today's names. An input that was renamed and given another path may have had some too.
   */
  private Map<String, SeenFile> had(Intake destination) {
    Set<String> present = input.files().stream().map(SeenFile::name).collect(Collectors.toSet());
    Map<String, SeenFile> had = new LinkedHashMap<>();
    for (State.Input entry : destination.others()) {
      input.renamed(entry).stream()
          .filter(file -> present.contains(file.name()))
          .forEach(
              file -> {
                destination.requireOwn(entry);
                had.put(file.name(), file);
              });
    }
    destination.had(declared).stream()
        .flatMap(entry -> input.renamed(entry).stream())
        .forEach(file -> had.put(file.name(), file));
    return had;
  }

  private Set<String> newTo(Intake destination) {
    if (destination.had(declared).flatMap(State.Input::position).isPresent()
        && !destination.target().upserts()) {
      throw destination.problem(
          "has had the rows of `" + declared.name() + "` by a cursor, and would get them again",
          "keep `incremental: cursor`, or run once with `--full-refresh`");
    }
    Map<String, SeenFile> had = had(destination);
    Set<String> names = new HashSet<>();
    for (SeenFile file : input.files()) {
      SeenFile old = had.get(file.name());
      if (old == null || !old.version().equals(file.version())) {
        if (old != null && !destination.target().upserts()) {
          throw changed(file, destination.target().output());
        }
        names.add(file.name());
      }
    }
    return names;
  }

  private TeckelException changed(SeenFile file, OutputSource output) {
    return TeckelException.failed(
        InputProblems.error(
                declared.origin(),
                ErrorCode.DATA,
                "has the file `"
                    + file.name()
                    + "`, which has changed since output `"
                    + output.name()
                    + "` got its rows")
            .withHelp(
                "put the old file back, and give new rows a file of their own; or give the output"
                    + " `upsertKeys`; or run with `--full-refresh`, which writes the output anew from the"
                    + " files that are there; or use `refresh: incremental` on the output instead"));
  }

  @Override
  public Share shareOf(Intake destination) {
    Set<String> names = newTo(destination);
    Map<String, SeenFile> had = had(destination);
    input.files().forEach(file -> had.put(file.name(), file));
    return new Share(
        Optional.of(names).filter(own -> !own.equals(newToAny)).map(this::rowsOf),
        Optional.of(InputProblems.count(names.size(), "new file") + " of `" + declared.name() + "`")
            .filter(news -> !names.isEmpty()),
        input.entry(destination.had(declared), List.copyOf(had.values())));
  }
}
