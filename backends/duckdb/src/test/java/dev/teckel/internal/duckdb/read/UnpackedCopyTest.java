package dev.teckel.internal.duckdb.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file that is unpacked to a copy gives the rows, notes and errors of one that is not. */
class UnpackedCopyTest {
  private static final List<String> VALUES =
      List.of("1", "-2.5", "\"Zoë\"", "\"\"", "null", "9007199254740993");

  @TempDir Path base;

  @Test
  void theCopyIsReadAsThePackedFileIs() throws Exception {
    Random random = new Random(17);
    int failures = 0;
    for (int round = 0; round < 60; round++) {
      String format = random.nextBoolean() ? "csv" : "json";
      String name = "t." + format + (random.nextBoolean() ? ".gz" : ".zst");
      Folder folder = new Folder(base.resolve("round" + round));
      byte[] packed = pack(text(format, random), name);
      folder.write(name, random.nextInt(6) == 0 ? damaged(packed, random) : packed);
      String mode = "mode=" + (random.nextBoolean() ? "FAILFAST" : "PERMISSIVE");

      List<Object> streamed = outcome(folder, format, name, mode);
      folder.threads = 2;
      folder.chunkBytes = 16;
      assertThat(outcome(folder, format, name, mode)).as("round " + round).isEqualTo(streamed);
      failures += streamed.get(0) instanceof String ? 1 : 0;
    }
    assertThat(failures).isBetween(5, 40);
  }

  @Test
  void onlyAWholeFileOfARealRunLeavesACopy() throws Exception {
    Folder folder = new Folder(base);
    folder.chunkBytes = 16;
    byte[] packed = pack("id\n" + "1\n".repeat(1000), "t.csv.gz");
    Path file = folder.write("t.csv.gz", packed);
    folder.write("cut.csv.gz", Arrays.copyOf(packed, packed.length - 3));

    assertThat(folder.failure("csv", "cut.csv.gz")).contains("it is cut short");
    folder.dryRun = true;
    assertThat(scanned(folder)).isEqualTo(file);
    assertThat(folder.scratch().toFile().list()).isNullOrEmpty();

    folder.dryRun = false;
    boolean inMemory = Files.getFileStore(base).type().equals("tmpfs");
    assertThat(scanned(folder).getParent()).isEqualTo(inMemory ? base : folder.scratch());
  }

  private static Path scanned(Folder folder) {
    return folder.open("csv", "t.csv.gz").groups().get(0).files().get(0).path();
  }

  private static List<Object> outcome(Folder folder, String format, String name, String mode)
      throws SQLException {
    folder.said.clear();
    try {
      List<String> rows =
          format.equals("csv")
              ? folder.read(format, name, mode, "header=true", "inferSchema=true")
              : folder.read(format, name, mode);
      return List.of(rows, List.copyOf(folder.said));
    } catch (TeckelException failure) {
      return List.of(failure.toString());
    }
  }

  private static String text(String format, Random random) {
    StringBuilder text = new StringBuilder(random.nextInt(4) == 0 ? "\ufeff" : "");
    text.append(format.equals("csv") ? "id,value\n" : "");
    int kinds = 1 + random.nextInt(VALUES.size());
    for (int row = 0; row < 100; row++) {
      String value = VALUES.get(random.nextInt(kinds)) + (random.nextInt(300) == 0 ? ",7" : "");
      text.append(
          format.equals("csv")
              ? row + "," + value + "\n"
              : "{\"id\":" + row + ",\"value\":" + value + "}\n");
    }
    return text.toString();
  }

  private static byte[] damaged(byte[] packed, Random random) {
    return Arrays.copyOf(packed, packed.length + (random.nextBoolean() ? 5 : -3));
  }

  private static byte[] pack(String text, String name) throws IOException {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    if (name.endsWith(".zst")) {
      return Zstd.compress(bytes);
    }
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream stream = new GZIPOutputStream(packed)) {
      stream.write(bytes);
    }
    return packed.toByteArray();
  }
}
