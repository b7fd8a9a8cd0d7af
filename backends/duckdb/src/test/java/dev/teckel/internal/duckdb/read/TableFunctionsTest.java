package dev.teckel.internal.duckdb.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.files.read.dataset.Dataset;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableFunctionsTest {
  @TempDir Path base;

  @Test
  void theBuffersOfALargeCsvFileGiveTheSameRows() throws Exception {
    Folder folder = new Folder(base);
    Path path = folder.write("t.csv", "n,s\n1,a\n2,\"b,c\"\n");
    Dataset dataset = folder.open("csv", "t.csv", "header=true");
    String large;
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
      long size = file.length();
      file.setLength(2L << 30);
      large = Folder.selectAll(dataset, false);
      file.setLength(size);
    }

    assertThat(large).isNotEqualTo(Folder.selectAll(dataset, false));
    assertThat(Folder.query(large)).containsExactly(List.of("1", "a"), List.of("2", "b,c"));
  }
}
