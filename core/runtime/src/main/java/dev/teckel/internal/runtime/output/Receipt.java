package dev.teckel.internal.runtime.output;

import dev.teckel.spi.CommitRequest;
import dev.teckel.spi.Sink;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The entry of a destination's state that says that a run has committed there, and has not ended.
 *
 * @param inputs a digest of what the run read
 */
record Receipt(RunIdentity run, String inputs) {
  private static final String VERSION = "1";

  /** Those of runs that are over. Another version's are passed over. */
  static List<Receipt> left(Sink.Status status) {
    return left(status.state().orElse(Map.of()));
  }

  static List<Receipt> left(Map<String, String> state) {
    List<Receipt> found = new ArrayList<>();
    state.forEach(
        (name, value) -> {
          String[] words = value.split(" ", 3);
          if (name.startsWith(CommitRequest.RECEIPT)
              && words.length == 3
              && words[0].equals(VERSION)) {
            RunIdentity.parse(words[2])
                .filter(run -> !run.isRunning())
                .ifPresent(run -> found.add(new Receipt(run, words[1])));
          }
        });
    return found;
  }

  String name() {
    return CommitRequest.RECEIPT + run.id();
  }

  String value() {
    return VERSION + " " + inputs + " " + run;
  }
}
