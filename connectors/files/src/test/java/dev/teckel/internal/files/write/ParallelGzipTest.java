package dev.teckel.internal.files.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParallelGzipTest {
  @ParameterizedTest
  @CsvSource({"0, 2", "1, 2", "524288, 2", "524289, 3", "16777216, 2", "16777300, 1"})
  void anySizeMakesOneMember(int size, int threads, @TempDir Path folder) throws IOException {
    byte[] bytes = new byte[size];
    new Random(size).nextBytes(bytes);
    Arrays.fill(bytes, size / 64, size, (byte) 'a');
    Path packed = folder.resolve("text.gz");
    ParallelGzip.pack(Files.write(folder.resolve("text"), bytes), packed, threads, () -> false);
    try (InputStream text = new GZIPInputStream(Files.newInputStream(packed))) {
      assertThat(Arrays.mismatch(text.readAllBytes(), bytes)).isEqualTo(-1);
    }
    ByteBuffer whole = ByteBuffer.wrap(Files.readAllBytes(packed)).order(ByteOrder.LITTLE_ENDIAN);
    assertThat(whole.getInt(whole.limit() - Integer.BYTES))
        .as("the last member's size")
        .isEqualTo(size);
  }
}
