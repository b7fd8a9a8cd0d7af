package dev.teckel.internal.files.read.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CodecsTest {
  @ParameterizedTest
  @CsvSource({
    // Snappy: a literal, and copies with offsets of one, two and four bytes.
    "1, 0b 04 6162 0502 060200 0701000000, ababababaaa",
    // Snappy: a literal whose length has a byte of its own.
    "1, 03 f002 616263, abc",
    // LZ4: a copy whose length has a byte of its own, bare and under either number.
    "7, 1f 61 0100 01 c0 626262626262626262626262, aaaaaaaaaaaaaaaaaaaaabbbbbbbbbbbb",
    "5, 1f 61 0100 01 c0 626262626262626262626262, aaaaaaaaaaaaaaaaaaaaabbbbbbbbbbbb",
    // Hadoop's LZ4: a frame of two blocks, and another frame.
    "5, 00000003 00000003 206162 00000002 1063 00000001 00000002 1064, abcd"
  })
  void decodes(int codec, String packed, String plain) throws IOException {
    byte[] bytes = HexFormat.of().parseHex(packed.replace(" ", ""));
    assertThat(new String(Codecs.unpack(codec, bytes, plain.length()), US_ASCII)).isEqualTo(plain);
  }
}
