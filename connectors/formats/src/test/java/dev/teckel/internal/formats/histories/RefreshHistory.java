package dev.teckel.internal.formats.histories;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.internal.files.publish.Disk;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.RunResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * After each night, an output with {@code refresh: incremental} and its checks equal a full run's.
 */
final class RefreshHistory extends RandomHistory {
  private static final List<String> CHECKS =
      List.of(
          "suite: result#, target: r#, checks: [{type: volume, rowCount: {min: 0}}]",
          "suite: source#, target: t#, checks: [{type: completeness, column: k, threshold: 0, severity: info}]");

  private final Landing landing = new Landing(this, "in#", false);
  private final Landing other = new Landing(this, "other#", true);
  private final String store;
  private final String source;
  private final String option;
  private final List<String> inputs;
  private RandomSteps steps = RandomSteps.of(this);
  private String partitionBy = "";
  private List<String> checks = oneIn(6) ? CHECKS : List.of();

  RefreshHistory(int seed, Nights.Setting setting) {
    super(seed, setting);
    store = any(setting.stores());
    boolean isSparse = store.startsWith("json") && oneIn(3);
    option =
        store.matches(".*(delta|iceberg)")
            ? "overwriteSchema: true"
            : isSparse ? "ignoreNullFields: true" : "";
    source = oneIn(10) ? any(List.of("delta", "parquet")) : "";
    inputs =
        List.of(
            "name: t#, "
                + (source.isEmpty()
                    ? landing.fields()
                    : "format: " + source + ", path: converted#"),
            "name: other#, " + other.fields(),
            "name: dim#, format: csv, path: dim#.csv, options: {header: true}");
    boolean hasPartitions = store.matches(".*(folder|delta|iceberg)");
    if (hasPartitions && steps.hasKeys() && !oneIn(3)) {
      partitionBy = "partitionBy: '" + any(List.of("day", "day", "k", "day,k")) + "'";
    }
  }

  @Override
  void begin() throws IOException {
    landing.add();
    landing.add();
    other.add();
    changeLookup();
    convert();
  }

  @Override
  void add() throws IOException {
    landing.add();
    convert();
  }

  @Override
  void change() throws IOException {
    for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
      switch (random.nextInt(18)) {
        case 0, 1, 2 -> landing.change();
        case 3, 4 -> landing.deliverAgain();
        case 5, 6 -> landing.remove();
        case 7 -> other.add();
        case 8 -> changeLookup();
        case 9 -> {
          RandomSteps edited = RandomSteps.of(this);
          tell("edited steps: they were " + steps.entries());
          steps = edited.hasKeys() || partitionBy.isEmpty() ? edited : steps;
        }
        case 10 -> {
          checks = checks.isEmpty() ? CHECKS : List.of();
          tell("edited checks");
        }
        case 11 -> tamper();
        default -> landing.add();
      }
    }
    convert();
  }

  private void changeLookup() throws IOException {
    String rows =
        "k,label\na," + any(List.of("one", "two")) + "\nb,two\n" + (oneIn(2) ? "b,three\n" : "");
    tell("lookup written: " + rows.replace('\n', ' '));
    write("dim#.csv", rows);
  }

  /** Another pipeline adds rows to the destination, or somebody deletes it. */
  private void tamper() throws IOException {
    try {
      if (oneIn(2) && LOCAL_STORES.contains(store) && !store.equals("sqlite")) {
        Disk.deleteTree(path(localPath(store, "r#")));
        tell("destination deleted");
      } else {
        run(writing("mode: append, " + place(store, "r#", partitionBy)));
        tell("destination appended to");
      }
    } catch (TeckelException unfit) {
      story.add("no append: " + unfit.getMessage());
    }
  }

  /** Keeps a Parquet folder or a Delta table that has the rows of the files. */
  private void convert() {
    if (!source.isEmpty() && landing.files.values().stream().anyMatch(rows -> !rows.isEmpty())) {
      String options =
          "refresh: incremental" + (source.equals("delta") ? ", overwriteSchema: true" : "");
      run(
          entries(
              List.of("name: t#, " + landing.fields()),
              List.of(),
              List.of(),
              List.of(
                  "name: t#, format: "
                      + source
                      + ", path: converted#, mode: overwrite, options: {"
                      + options
                      + "}")));
    }
  }

  private Entries writing(String output) {
    return entries(inputs, steps.entries(), checks, List.of("name: r#, " + output));
  }

  @Override
  Entries nightly() {
    return writing(
        "mode: overwrite, " + place(store, "r#", partitionBy, option, "refresh: incremental"));
  }

  @Override
  void failed(TeckelException failure) {
    tell(
        "failed with "
            + failure.diagnostics().get(0).code().orElseThrow()
            + ": "
            + failure.getMessage());
    assertThat(failure).hasMessageNotContainingAny("E-REF", "E-X-FIELD", "E-X-BACKEND");
    assertThatThrownBy(
            () -> run(writing("mode: overwrite, " + place(store, "r#", partitionBy, option))))
        .isInstanceOf(TeckelException.class);
  }

  @Override
  Entries reading() throws IOException {
    List<String> both = new ArrayList<>(inputs);
    both.add(destination("found#", store, "r#"));
    return entries(both, steps.entries(), checks, List.of(json("r#"), json("found#")));
  }

  @Override
  void judge(RunResult nightly, RunResult reading) throws IOException {
    assertThat(figures(nightly)).isEqualTo(figures(reading));
    boolean keepsOrder =
        partitionBy.isEmpty() && (store.endsWith("folder") || store.endsWith("file"));
    requireAlike(rows("found#"), rows("r#"), steps.ordered() && keepsOrder);
  }

  private List<String> figures(RunResult result) {
    return result.checks().stream()
        .filter(check -> owns(check.target()))
        .map(check -> check.observedValue() + " " + check.failingRows())
        .toList();
  }
}
