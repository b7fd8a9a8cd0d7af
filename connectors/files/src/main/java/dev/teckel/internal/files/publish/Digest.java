package dev.teckel.internal.files.publish;

import dev.teckel.spi.CommitRequest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/**
 * 64 bits that tell data which changed from data which did not. They are two checksums, because a
 * hash of {@code java.security} would add its provider's start-up to every run.
 */
public final class Digest {
  private final Checksum high = new CRC32C();
  private final Checksum low = new CRC32();

  public Digest add(String text) {
    byte[] bytes = (text.length() + ":" + text).getBytes(StandardCharsets.UTF_8);
    return add(bytes, bytes.length);
  }

  public Digest addContent(Path file) throws IOException {
    byte[] buffer = new byte[1 << 16];
    try (InputStream bytes = Files.newInputStream(file)) {
      for (int count = bytes.read(buffer); count > 0; count = bytes.read(buffer)) {
        add(buffer, count);
      }
    }
    return this;
  }

  /** Adds a destination's state without the receipts, whose removal is no commit. */
  public Digest addState(Map<String, String> state) {
    new TreeMap<>(state)
        .forEach(
            (name, value) -> {
              if (!name.startsWith(CommitRequest.RECEIPT)) {
                add(name).add(value);
              }
            });
    return this;
  }

  private Digest add(byte[] bytes, int length) {
    high.update(bytes, 0, length);
    low.update(bytes, 0, length);
    return this;
  }

  public long value() {
    return high.getValue() << Integer.SIZE | low.getValue();
  }

  @Override
  public String toString() {
    return HexFormat.of().toHexDigits(value());
  }
}
