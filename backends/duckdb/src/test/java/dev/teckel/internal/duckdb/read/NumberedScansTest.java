package dev.teckel.internal.duckdb.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.files.read.dataset.Dataset;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumberedScansTest {
  private static final List<Integer> COLUMNS = List.of(0, 2);

  @TempDir Path base;

  /** The files span several of DuckDB's buffers and row groups, and one is all but empty. */
  @ParameterizedTest
  @ValueSource(strings = {"csv", "csv with line breaks", "json"})
  void aStoredInputNumbersItsRowsAsItsScanDoes(String kind) throws Exception {
    String format = kind.equals("json") ? "json" : "csv";
    String lineBreak = kind.endsWith("breaks") ? "\n" : "";
    Folder folder = new Folder(base);
    Random random = new Random(17);
    int id = 0;
    for (int rows : List.of(260_000, 1, 130_000)) {
      StringBuilder text = new StringBuilder(format.equals("csv") ? "id,note\n" : "");
      String name = "t/from=" + id + "/part." + format;
      for (int end = id + rows; id < end; id++) {
        String note = "\"" + "x".repeat(random.nextInt(60)) + lineBreak + "\"";
        text.append(
            format.equals("csv")
                ? id + "," + note + "\n"
                : "{\"id\":" + id + ",\"note\":" + note + "}\n");
      }
      folder.write(name, text.toString());
    }
    Dataset dataset =
        format.equals("csv")
            ? folder.open(format, "t", "header=true", "inferSchema=true")
            : folder.open(format, "t");

    NumberedScans scans = new NumberedScans(1, Long.MAX_VALUE, () -> "numbered_" + format);
    String stored = scans.select(dataset, COLUMNS).orElseThrow();
    assertThat(scans.select(dataset, COLUMNS)).contains(stored);
    assertThat(scans.before()).hasSize(1);
    Folder.DATABASE.execute(scans.before().get(0));
    String digest = "SELECT count(*), sum(hash(c0, c2, ord)), max(abs(ord - 1 - c0)) FROM (%s)";
    List<List<String>> found = Folder.query(digest.formatted(stored));
    Folder.DATABASE.execute(scans.after().get(0));

    assertThat(found)
        .isEqualTo(Folder.query(digest.formatted(DuckDbInputs.select(dataset, COLUMNS, true))));
    assertThat(found.get(0)).startsWith("390001").endsWith("0");
  }

  @Test
  void inputsAreStoredWhileThereIsRoom() {
    Folder folder = new Folder(base);
    folder.write("t.csv", "1,2,3\n");
    Dataset dataset = folder.open("csv", "t.csv");

    assertThat(new NumberedScans(7, 100, () -> "t").select(dataset, COLUMNS)).isEmpty();
    NumberedScans scans = new NumberedScans(6, 11, () -> "t");
    assertThat(scans.select(dataset, COLUMNS)).isPresent();
    assertThat(scans.select(dataset, List.of(1))).isEmpty();
  }
}
