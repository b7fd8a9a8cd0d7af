package dev.teckel.internal.files.read.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.ReadContext;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.read.open.InputReader;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChunkedCopyTest {
  @TempDir Path folder;
  @TempDir Path scratch;

  /** The first file has too much in bad rows to keep, and the second has parts without a row. */
  @ParameterizedTest
  @CsvSource({"csv, 100, 100000", "csv, 1, 1000", "json, 1, 1000"})
  void onlyThePartsThatAreReadStayOnDisk(String format, int pairs, int badLength)
      throws IOException {
    String row = format.equals("csv") ? "%s,1\n" : "{\"a\":\"%s\",\"b\":1}\n";
    String good = row.formatted("1");
    Files.writeString(
        folder.resolve("t"),
        (good + row.formatted("x".repeat(badLength))).repeat(pairs)
            + row.formatted("y".repeat(badLength)).repeat(3));
    ReadContext context =
        new ReadContext(
            new Workspace(folder, List.of()), () -> scratch, 2, 100, true, () -> false, said -> {});
    InputSource input =
        new InputSource(
            new Origin("t", Span.NONE),
            format,
            "t",
            Map.of("schema", "a long, b long", "mode", "DROPMALFORMED"));

    Dataset dataset =
        new InputReader(context, null).open(input, InputFiles.list(input, context.workspace()));

    List<Path> read =
        dataset.groups().stream()
            .flatMap(group -> group.files().stream())
            .map(DataFile::path)
            .toList();
    try (Stream<Path> left = Files.list(scratch)) {
      assertThat(left).isNotEmpty().containsExactlyInAnyOrderElementsOf(read);
    }
  }
}
