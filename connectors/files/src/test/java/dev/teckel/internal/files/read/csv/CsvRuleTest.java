package dev.teckel.internal.files.read.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.ReadContext;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.read.open.InputReader;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;

/**
 * Reads a file that is written in one line, with {@code ~} for each line end and {@code →} for a
 * tab, in one chunk and in many.
 */
abstract class CsvRuleTest {
  @TempDir Path folder;

  /** As {@code 2 × id long, name string}, or the first option that the error offers. */
  String read(String content, String options) throws IOException {
    return read(
        content,
        options,
        dataset ->
            dataset.groups().stream()
                    .flatMap(group -> group.files().stream())
                    .mapToLong(file -> file.rows())
                    .sum()
                + " × "
                + dataset.schema().fields().stream()
                    .map(field -> field.name() + " " + field.type())
                    .collect(Collectors.joining(", ")));
  }

  String read(String content, String options, Function<Dataset, String> describe)
      throws IOException {
    Files.writeString(
        folder.resolve("t.csv"), content.replace('~', '\n').replace('→', '\t') + "\n");
    Map<String, String> all = new LinkedHashMap<>(Map.of("header", "true", "inferSchema", "true"));
    for (String option : options == null ? new String[0] : options.split(" & ", -1)) {
      all.put(option.split("=", 2)[0], option.split("=", 2)[1]);
    }
    String whole = open(all, 1, describe);
    assertThat(open(all, 3, describe)).as("in chunks").isEqualTo(whole);
    return whole;
  }

  private String open(
      Map<String, String> options, int threads, Function<Dataset, String> describe) {
    ReadContext context =
        new ReadContext(
            new Workspace(folder, List.of()),
            () -> folder,
            threads,
            3,
            true,
            () -> false,
            said -> {});
    InputSource input = new InputSource(new Origin("t", Span.NONE), "csv", "t.csv", options);
    try {
      return describe.apply(
          new InputReader(context, null).open(input, InputFiles.list(input, context.workspace())));
    } catch (TeckelException refused) {
      Diagnostic error = refused.diagnostics().get(0);
      String line = error.message().replaceFirst("(?s).*read (line \\d+).*", "$1");
      return line.contains("line") ? line + ": " + offer(error) : offer(error);
    }
  }

  private static String offer(Diagnostic error) {
    String help = error.help().orElseThrow();
    return help.startsWith("mend") || help.startsWith("close")
        ? "a bad row"
        : help.replaceFirst("[^`]*`([^`]*)`.*", "$1");
  }
}
