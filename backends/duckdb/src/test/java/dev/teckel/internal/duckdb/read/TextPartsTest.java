package dev.teckel.internal.duckdb.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import dev.teckel.internal.files.read.dataset.Dataset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextPartsTest {
  @TempDir Path base;

  @Test
  void partsOfCsvWithLineBreaksHaveTheRowsAndOrdinalsOfTheWhole() throws Exception {
    assumeThat(Files.getFileStore(base).type()).isNotEqualTo("tmpfs");
    Random random = new Random(6);
    List<String> pieces = List.of("x", "\n", "\r\n", "\n1,a,2\n", "QQ", "QQ\n", ",", "¢", "§");
    for (int round = 0; round < 40; round++) {
      String quote = random.nextInt(4) == 0 ? "'" : "\"";
      String lineEnd = random.nextBoolean() ? "\n" : "\r\n";
      boolean header = random.nextBoolean();
      StringBuilder text = new StringBuilder(random.nextBoolean() ? "\uFEFF" : "");
      text.append(header ? "Qa,QQ1Q,b,c" : "k,Qb\nQ,c");
      // The last rounds span several blocks.
      int rows = round < 38 ? 40 : 12_000;
      for (int row = 0; row < rows; row++) {
        text.append(lineEnd).append(row > 0 && random.nextInt(50) == 0 ? "\uFEFF" : "");
        text.append("k" + row + ",Q\n");
        random.ints(random.nextInt(12), 0, pieces.size()).forEach(i -> text.append(pieces.get(i)));
        text.append("Q," + (random.nextBoolean() ? "" : "Qz\nQ"));
      }
      Folder folder = new Folder(base.resolve("round" + round));
      folder.write("t.csv", text.toString().replace("Q", quote) + (round % 2 == 0 ? lineEnd : ""));
      String[] options = {"header=" + header, "sep=,", "quote=" + quote, "fileColumn=file"};
      List<List<String>> whole =
          Folder.query(Folder.selectAll(folder.open("csv", "t.csv", options), true));

      folder.chunkBytes = 1L + random.nextInt(rows);
      Dataset parts = folder.open("csv", "t.csv", options);

      assertThat(parts.groups().get(0).files()).hasSizeGreaterThan(1);
      assertThat(parts.groups().get(0).ordinals()).isEqualTo(whole.size());
      assertThat(Folder.query(Folder.selectAll(parts, true)))
          .hasSizeGreaterThanOrEqualTo(rows)
          .isEqualTo(whole);
    }
  }
}
