package dev.teckel.internal.compression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.teckel.internal.files.read.ReadWorkers;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class Bzip2StreamTest {
  @TempDir Path folder;
  private final Random random = new Random(7);

  private static byte[] pack(byte[]... streams) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    for (byte[] stream : streams) {
      try (OutputStream packed = new BZip2CompressorOutputStream(file, 1)) {
        packed.write(stream);
      }
    }
    return file.toByteArray();
  }

  private byte[] letters(int count) {
    byte[] bytes = new byte[count];
    for (int i = 0; i < count; i++) {
      bytes[i] = (byte) ('a' + random.nextInt(20));
    }
    return bytes;
  }

  private byte[] unpack(byte[] packed) throws IOException {
    Path file = Files.write(folder.resolve("t.bz2"), packed);
    try (InputStream bytes = new Bzip2Stream(file, new ReadWorkers(3))) {
      return bytes.readAllBytes();
    }
  }

  @Test
  void everyBlockOfEveryStreamIsFound() throws IOException {
    byte[][] streams = {letters(1_750_000), {}, new byte[3_000_000], letters(1)};
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    Stream.of(streams).forEach(all::writeBytes);

    assertThat(Arrays.mismatch(unpack(pack(streams)), all.toByteArray())).isEqualTo(-1);
    try (Bzip2Blocks blocks = new Bzip2Blocks(folder.resolve("t.bz2"))) {
      List<Bzip2Blocks.Block> found = blocks.next(100);
      assertThat(found).hasSize(20);
      for (Bzip2Blocks.Block block : found) {
        assertThat(
                new BZip2CompressorInputStream(new ByteArrayInputStream(blocks.alone(block)))
                    .readAllBytes())
            .isNotEmpty();
      }
    }
  }

  /** A block lists the byte values that it uses as 16 bits for each 16 of them. */
  @Test
  void aMarkWithinABlockChangesNothing() throws IOException {
    ByteArrayOutputStream spelled = new ByteArrayOutputStream();
    for (int bit = 0; bit < 48; bit++) {
      if ((0x314159265359L >> (47 - bit) & 1) == 1) {
        spelled.write(bit);
      }
    }
    byte[][] streams = new byte[20][];
    Arrays.setAll(streams, i -> i == 18 ? spelled.toByteArray() : letters(10));
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    Stream.of(streams).forEach(all::writeBytes);

    assertThat(unpack(pack(streams))).isEqualTo(all.toByteArray());
  }

  @Test
  void damageIsFoundAnywhere() throws IOException {
    byte[] packed = pack(letters(210_000));
    for (int at : new int[] {0, 2, 5, 11, 70_000, packed.length - 8, packed.length - 2}) {
      byte[] damaged = packed.clone();
      damaged[at] ^= 0x10;
      assertThatIOException().isThrownBy(() -> unpack(damaged));
      assertThatIOException().isThrownBy(() -> unpack(Arrays.copyOf(packed, at)));
    }
    assertThatIOException().isThrownBy(() -> unpack(Arrays.copyOf(packed, packed.length + 1)));
  }
}
