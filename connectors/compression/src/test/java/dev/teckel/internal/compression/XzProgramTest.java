package dev.teckel.internal.compression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.catchIOException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

class XzProgramTest {
  @TempDir Path folder;
  private final byte[] plain = new byte[300_000];
  private byte[] packed = {};

  @BeforeEach
  void packTwoStreams() throws IOException {
    assumeTrue(XzProgram.find().isPresent());
    new Random(7).nextBytes(plain);
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    for (int half = 0; half < 2; half++) {
      try (OutputStream stream = new XZOutputStream(file, new LZMA2Options(0))) {
        stream.write(plain, half * plain.length / 2, plain.length / 2);
      }
    }
    packed = file.toByteArray();
  }

  private byte[] unpack(File program, byte[] bytes, boolean alone) throws IOException {
    Path file = Files.write(folder.resolve("t.xz"), bytes);
    InputStream quick = XzProgram.start(program, file, 2, 1 << 16).orElseThrow();
    try (InputStream stream = alone ? quick : new QuickFirst(quick, file, XzProvider::unpacking)) {
      return stream.readAllBytes();
    }
  }

  @Test
  void theProgramUnpacksEveryStream() throws IOException {
    assertThat(unpack(XzProgram.find().orElseThrow(), packed, true)).isEqualTo(plain);
  }

  @Test
  void theLibraryGoesOnWhereTheProgramDies() throws IOException {
    String script = "#!/bin/sh\n'" + XzProgram.find().orElseThrow() + "' -d | head -c 1000\nexit 1";
    File dying = Files.writeString(folder.resolve("xz"), script).toFile();
    assumeTrue(dying.setExecutable(true));

    assertThat(unpack(dying, packed, false)).isEqualTo(plain);
  }

  @Test
  void damageIsWordedByTheLibrary() {
    byte[] flipped = packed.clone();
    flipped[200_000] ^= 1;
    byte[][] damaged = {
      flipped, Arrays.copyOf(packed, packed.length - 1), Arrays.copyOf(packed, packed.length + 1)
    };
    for (byte[] bytes : damaged) {
      IOException expected =
          catchIOException(
              () -> XzProvider.unpacking(new ByteArrayInputStream(bytes)).readAllBytes());
      assertThatIOException()
          .isThrownBy(() -> unpack(XzProgram.find().orElseThrow(), bytes, false))
          .hasToString(expected.toString());
    }
  }
}
