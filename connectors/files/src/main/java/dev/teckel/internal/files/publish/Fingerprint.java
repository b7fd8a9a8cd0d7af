package dev.teckel.internal.files.publish;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Enough of a file to tell that it was changed: its size, and when, in microseconds since 1970. */
public record Fingerprint(long size, long modified) {
  static Fingerprint of(BasicFileAttributes attributes) {
    return new Fingerprint(
        attributes.size(), attributes.lastModifiedTime().to(TimeUnit.MICROSECONDS));
  }

  static Optional<Fingerprint> of(Path file) throws IOException {
    try {
      return Optional.of(
          of(Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS)));
    } catch (NoSuchFileException missing) {
      return Optional.empty();
    }
  }
}
