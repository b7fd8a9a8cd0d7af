package dev.teckel.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.backend.Backend;
import dev.teckel.backend.BackendContext;
import dev.teckel.backend.BackendProvider;
import dev.teckel.internal.cli.args.CommandCall;
import dev.teckel.internal.cli.args.Option;
import dev.teckel.internal.cli.args.OptionParsers;
import dev.teckel.internal.cli.args.Verb;
import dev.teckel.internal.cli.screen.ProgressBar;
import dev.teckel.internal.cli.screen.Screen;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandTest {
  private static final String PIPELINE =
      """
      version: "3.0"
      input: [{name: t, format: csv, path: t.csv, options: {header: true}}]
      transformation:
        - {name: s, select: {from: t, columns: ["${COLUMN:id}"]}}
      output: [{name: s, format: csv, path: "${OUT:out}.csv", mode: ignore}]
      """;

  @TempDir Path folder;

  @BeforeEach
  void writeFiles() throws IOException {
    Files.writeString(folder.resolve("t.csv"), "id\n1\nx\n");
    Files.writeString(folder.resolve("p.yaml"), PIPELINE);
  }

  @Test
  void aReportIsNotWrittenToAFileNamedAsStandardOutput() {
    Call call = Call.in(folder, "run", "p.yaml", "--report", "-");

    assertThat(call.status()).isEqualTo(2);
    assertThat(call.err()).contains("not standard output");
    assertThat(folder.resolve("-")).doesNotExist();
  }

  @Test
  void aRunTellsWhatItReadAndWrote() {
    Call call = Call.in(folder, "run", "p.yaml", "--var", "OUT=größe");
    assertThat(call.timeless())
        .isEqualTo("read t from t.csv (csv)\nwrote s to größe.csv (csv, 2 rows)\ndone\n");
    assertThat(call.out()).isEmpty();
    assertThat(Call.in(folder, "run", "p.yaml", "--var", "OUT=größe").err())
        .contains("skipped s, since größe.csv exists\n");
  }

  @Test
  void aDryRunTellsWhatItWouldWrite() {
    assertThat(Call.in(folder, "run", "p.yaml", "--dry-run").timeless())
        .endsWith(
            "would write s to out.csv (csv, 2 rows)\ndone; this was a dry run, and nothing was published\n");
    assertThat(folder.resolve("out.csv")).doesNotExist();
  }

  @Test
  void aQuietRunSaysNothing() {
    assertThat(Call.in(folder, "run", "-q", "p.yaml")).isEqualTo(new Call(0, "", ""));
  }

  @ParameterizedTest
  @CsvSource({"CAST(id AS integer), 1", "missing, 2"})
  void aFailedRunEndsBySayingThatNothingWasPublished(String column, int status) {
    Call call = Call.in(folder, "run", "p.yaml", "--quiet", "--var", "COLUMN=" + column);
    assertThat(call.status()).isEqualTo(status);
    assertThat(call.err())
        .startsWith("error[")
        .endsWith("\n\nthe run failed, and nothing was published\n");
  }

  @Test
  void readsStandardInputInAnyUnicodeEncoding() {
    Call call =
        Call.of(
            folder,
            Map.of(),
            PIPELINE.getBytes(StandardCharsets.UTF_16),
            List.of("run", "-", "--var", "COLUMN=current_timestamp()", "--now", "2025-03-01"));
    assertThat(call.status()).as(call.err()).isZero();
    assertThat(folder.resolve("out.csv")).content().startsWith("2025-03-01T00:00:00");
  }

  @Test
  void theBaseMovesThePipelinesPathsOnly() throws IOException {
    Files.move(
        folder.resolve("t.csv"), Files.createDirectory(folder.resolve("data")).resolve("t.csv"));
    assertThat(Call.in(folder, "run", "p.yaml", "--base", "data", "--report", "run.json").status())
        .isZero();
    assertThat(folder.resolve("data/out.csv")).exists();
    assertThat(folder.resolve("run.json")).exists();
  }

  @Test
  void laterVariablesWin() throws IOException {
    Files.writeString(folder.resolve("a.env"), "\uFEFF# note\r\nexport OUT=\"a\"\r\nCOLUMN=1\r\n");
    Files.writeString(folder.resolve("b.json"), "{\"OUT\": \"b\", \"COLUMN\": 2}");
    Call.of(
        folder,
        Map.of("OUT", "env"),
        new byte[0],
        List.of("run", "p.yaml", "--var", "COLUMN=3=3", "--vars", "a.env", "--vars", "b.json"));
    assertThat(folder.resolve("b.csv")).hasContent("true\ntrue");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      rnu p.yaml                   | `rnu` is not a command                                 | did you mean `run`?
      run                          | missing required parameter: 'FILE'                     | see `teckel run --help`
      run p.yaml --dryrun          | `--dryrun` is not an option of `run`                   | did you mean `--dry-run`?
      validate p.yaml --only=s     | `--only` is not an option of `validate`                | see `teckel validate --help`
      run p.yaml --var hunter2     | `--var` takes a name and a value, as in NAME=value     | see `teckel run --help`
      run p.yaml --memory lots     | `--memory` takes a size such as 512M or 4G, not `lots` | see `teckel run --help`
      run p.yaml --root nowhere    | `--root` takes a folder that exists, not `nowhere`     | see `teckel run --help`
      run p.yaml --vars none       | `--vars` takes a file that can be read, not `none`     | see `teckel run --help`
      run p.yaml -q -v             | `--quiet` and `--verbose` cannot be given together     | see `teckel run --help`
      run - -                      | standard input can be read only once                   | see `teckel run --help`
      explain p.yaml --format svg  | `--format` takes text, mermaid, dot or json, not `svg` | see `teckel explain --help`
      """)
  void aWrongCallIsExplained(String words, String error, String help) {
    assertThat(Call.in(folder, words.split(" ", -1)))
        .isEqualTo(new Call(2, "", "error: " + error + "\n  = help: " + help + "\n"));
  }

  @Test
  void backendsAreListedWithTheirVersions() {
    Call call = Call.in(folder, "backends");

    assertThat(call.status()).isZero();
    assertThat(call.out()).containsPattern("(?m)^duckdb +\\d+\\.\\d+\\.\\d+, built in$");
  }

  @Test
  void onlyAnEngineThatIsNotBuiltInIsInstalled() {
    Call builtIn = Call.in(folder, "backends", "install", "duckdb");
    Call unknown = Call.in(folder, "backends", "install", "pandas");

    assertThat(builtIn.status()).isZero();
    assertThat(builtIn.err()).startsWith("duckdb has nothing to install");
    assertThat(unknown.status()).isEqualTo(2);
    assertThat(unknown.err()).startsWith("error: `pandas` is not a backend");
    assertThat(Call.in(folder, "backends", "install").status()).isEqualTo(2);
  }

  @Test
  void helpAndTheManualNameEveryOption() throws IOException {
    String manual =
        Files.readString(Path.of(System.getProperty("teckel.repository"), "docs", "cli.md"));
    List<Verb> ofPipelines = Arrays.stream(Verb.values()).filter(Verb::takesPipeline).toList();
    for (Option option : Option.values()) {
      List<Verb> verbs = Arrays.stream(Verb.values()).filter(option::belongsTo).toList();
      for (Verb verb : verbs) {
        assertThat(Call.in(folder, verb.word(), "--help").out())
            .contains(option.flag(), "Examples:");
      }
      if (!option.belongsTo(Verb.SERVE)) {
        String listed =
            verbs.containsAll(ofPipelines)
                ? "all"
                : String.join(", ", verbs.stream().map(Verb::word).toList());
        assertThat(manual)
            .containsPattern("\\| `" + option.flag() + "[ `][^|]*\\| " + listed + " \\|");
      }
    }
  }

  @Test
  void inspectingStandardInputCanBeCancelled() {
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    InputStream rows = new ByteArrayInputStream("id\n1\n".getBytes(StandardCharsets.UTF_8));
    Command command =
        new Command(
            new CommandCall(
                List.of("inspect", "-"),
                folder,
                Map.of(),
                rows,
                said,
                said,
                false,
                Optional.empty()));
    command.cancel();
    assertThat(command.run()).isEqualTo(Command.FAILED);
    assertThat(said.toString(StandardCharsets.UTF_8)).contains("E-X-CANCELLED");
  }

  @Test
  void aFaultInABackendShowsNoStackTrace() {
    BackendProvider broken =
        new BackendProvider() {
          @Override
          public String name() {
            return "broken";
          }

          @Override
          public Backend<?> open(BackendContext context) {
            throw new NoClassDefFoundError("absent");
          }
        };
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    int status =
        new Command(
                new CommandCall(
                    List.of("run", "p.yaml"),
                    folder,
                    Map.of(),
                    InputStream.nullInputStream(),
                    said,
                    said,
                    false,
                    Optional.of(broken)))
            .run();
    assertThat(status).isEqualTo(1);
    assertThat(said.toString(StandardCharsets.UTF_8))
        .startsWith("error[E-X-BACKEND]")
        .doesNotContain("\tat ")
        .endsWith("nothing was published\n");
  }

  @Test
  void otherLinesReplaceTheProgressBar() {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Screen screen = new Screen(err, err);
    screen.bar(ProgressBar.text(OptionalDouble.of(0.5), 3));
    screen.progress("next");
    assertThat(err.toString(StandardCharsets.UTF_8))
        .isEqualTo("\r\033[K[###############---------------]  50%  3 s\r\033[Knext\n");
  }

  @ParameterizedTest
  @CsvSource({"512M, 536870912", "1.5gb, 1610612736", "2KiB, 2048", "100, 100"})
  void sizesArePowersOfTwo(String text, long bytes) {
    assertThat(OptionParsers.bytes(text)).isEqualTo(bytes);
  }
}
