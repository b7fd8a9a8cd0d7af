package dev.teckel.internal.formats.histories;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.internal.files.publish.Disk;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.RunResult;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * After each night, an output with {@code refresh: incremental} and its checks equal a full run's.
 */
final class RefreshHistory extends RandomHistory {
  private static final String CHECKS =
      """
      quality:
        - {suite: result, target: r, checks: [{type: volume, rowCount: {min: 0}}]}
        - {suite: source, target: t, checks: [{type: completeness, column: k, threshold: 0, severity: info}]}
      """;

  private final Landing landing = new Landing(this, "in", false);
  private final Landing other = new Landing(this, "other", true);
  private final String store;
  private final String source;
  private final String inputs;
  private RandomSteps steps = RandomSteps.of(this);
  private String partitionBy = "";
  private String checks = "";
  private final boolean sparse;

  RefreshHistory(long seed, Setting setting, Map<String, Integer> tally) {
    super(seed, setting, tally);
    store = any(setting.stores());
    sparse = store.startsWith("json") && oneIn(3);
    source = oneIn(6) ? any(List.of("delta", "parquet")) : "";
    inputs =
        "input:\n  - {name: t, "
            + (source.isEmpty() ? landing.fields() : "format: " + source + ", path: converted")
            + "}\n  - {name: other, "
            + other.fields()
            + "}\n  - {name: dim, format: csv, path: dim.csv, options: {header: true}}\n";
    boolean hasPartitions = store.endsWith("folder") || store.endsWith("delta");
    if (hasPartitions && steps.hasKeys() && !oneIn(3)) {
      partitionBy = "partitionBy: '" + any(List.of("day", "day", "k", "day,k")) + "'";
    }
  }

  @Override
  void play() throws IOException {
    story.add(pipeline("refresh: incremental"));
    landing.add();
    other.add();
    changeLookup();
    for (int night = 0; night < 3; night++) {
      for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
        change();
      }
      convert();
      runAndCompare();
    }
  }

  private void change() throws IOException {
    switch (random.nextInt(16)) {
      case 0, 1, 2 -> landing.change();
      case 3 -> landing.deliverAgain();
      case 4, 5 -> {
        if (landing.files.size() > 1) {
          landing.remove();
        }
      }
      case 6 -> other.add();
      case 7 -> changeLookup();
      case 8 -> {
        RandomSteps edited = RandomSteps.of(this);
        steps = edited.hasKeys() || partitionBy.isEmpty() ? edited : steps;
        tell("edited steps: \n" + steps.yaml());
      }
      case 9 -> {
        checks = checks.isEmpty() ? CHECKS : "";
        tell("edited checks");
      }
      case 10 -> tamper();
      default -> landing.add();
    }
  }

  private void changeLookup() throws IOException {
    String rows =
        "k,label\na," + any(List.of("one", "two")) + "\nb,two\n" + (oneIn(2) ? "b,three\n" : "");
    tell("lookup written: " + rows.replace('\n', ' '));
    write("dim.csv", rows);
  }

  /** Another pipeline adds rows to the destination, or somebody deletes it. */
  private void tamper() throws IOException {
    try {
      if (oneIn(2) && LOCAL_STORES.contains(store) && !store.equals("sqlite")) {
        Disk.deleteTree(
            folder.resolve(store.endsWith("file") ? "out/r." + store.split(" ", -1)[0] : "out/r"));
        tell("destination deleted");
      } else {
        job(inputs
                + steps.yaml()
                + "output: [{name: r, mode: append, "
                + place(store, "r", partitionBy)
                + "}]")
            .build()
            .run();
        tell("destination appended to");
      }
    } catch (TeckelException unfit) {
      story.add("no append: " + unfit.getMessage());
    }
  }

  /**
   * Brings the rows of new files into a Parquet folder or a Delta table, or else writes it anew.
   */
  private void convert() throws IOException {
    if (!source.isEmpty()) {
      boolean isDelta = source.equals("delta");
      job("input: [{name: t, "
              + landing.fields()
              + "}]\noutput: [{name: t, format: "
              + source
              + ", path: converted, mode: overwrite, options: {refresh: incremental"
              + (isDelta ? ", overwriteSchema: true" : "")
              + "}}]")
          .build()
          .run();
    }
  }

  private String pipeline(String refresh) {
    String schema =
        store.endsWith("delta") ? "overwriteSchema: true" : sparse ? "ignoreNullFields: true" : "";
    return inputs
        + steps.yaml()
        + checks
        + "output: [{name: r, mode: overwrite, "
        + place(store, "r", partitionBy, schema, refresh)
        + "}]\n";
  }

  private void runAndCompare() throws IOException {
    RunResult result;
    try {
      result = night(pipeline("refresh: incremental"), source.isEmpty() ? landing::add : () -> {});
    } catch (TeckelException failure) {
      tell(
          "failed with "
              + failure.diagnostics().get(0).code().orElseThrow()
              + ": "
              + failure.getMessage());
      assertThat(failure).hasMessageNotContainingAny("E-REF", "E-X-FIELD", "E-X-BACKEND");
      assertThatThrownBy(() -> job(pipeline("")).build().run()).isInstanceOf(TeckelException.class);
      return;
    }
    String found = reading("found", store, "r");
    RunResult full =
        job(inputs + found + steps.yaml() + checks + "output:\n" + json("r") + json("found"))
            .build()
            .run();
    assertThat(figures(result)).isEqualTo(figures(full));
    boolean keepsOrder =
        partitionBy.isEmpty() && (store.endsWith("folder") || store.endsWith("file"));
    requireAlike(rows("found.json"), rows("r.json"), steps.ordered() && keepsOrder);
  }

  private static List<String> figures(RunResult result) {
    return result.checks().stream()
        .map(check -> check.observedValue() + " " + check.failingRows())
        .toList();
  }
}
