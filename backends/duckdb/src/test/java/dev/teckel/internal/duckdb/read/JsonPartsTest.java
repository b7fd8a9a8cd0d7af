package dev.teckel.internal.duckdb.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.files.read.dataset.Dataset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonPartsTest {
  @TempDir Path base;

  @Test
  void partsHaveTheRowsAndOrdinalsOfTheWhole() throws Exception {
    Random random = new Random(5);
    for (int round = 0; round < 20; round++) {
      StringBuilder text = new StringBuilder();
      String lineEnd = random.nextBoolean() ? "\n" : "\r\n";
      for (int row = 0; row < 30; row++) {
        text.append(row == 0 ? "" : lineEnd.repeat(1 + random.nextInt(2)));
        text.append("{\"n\":" + row + ",\"s\":\"" + "é\\n".repeat(random.nextInt(20)) + "\"}");
      }
      Folder folder = new Folder(base.resolve("round" + round));
      Path file = folder.write("t.json", text + (random.nextBoolean() ? lineEnd : ""));
      long size = Files.size(file);
      Dataset whole = folder.open("json", "t.json", "fileColumn=file");
      List<List<String>> expected = Folder.query(Folder.selectAll(whole, true));
      boolean moves = random.nextBoolean();

      Dataset parts = new JsonParts(() -> folder.base, 1 + random.nextInt(200), moves).of(whole);

      assertThat(parts.groups().get(0).files()).hasSizeGreaterThan(2);
      assertThat(Folder.query(Folder.selectAll(parts, true))).isEqualTo(expected);
      assertThat(file).hasSize(moves ? 0 : size);
    }
  }
}
