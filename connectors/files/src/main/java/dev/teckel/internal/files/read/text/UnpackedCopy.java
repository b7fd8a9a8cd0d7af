package dev.teckel.internal.files.read.text;

import dev.teckel.internal.files.read.Compression;
import dev.teckel.internal.files.read.Expansion;
import dev.teckel.internal.files.read.OpeningInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Unpacks a large file once, to the scratch folder. The check and the engine then read it on every
 * core, where each would have unpacked it on one. It only saves time, so it is given up wherever it
 * could do harm.
 */
final class UnpackedCopy {
  private static final Logger LOG = LoggerFactory.getLogger(UnpackedCopy.class);
  private static final int BUFFER_BYTES = 1 << 18;
  private static final int BUFFERS_BETWEEN_LOOKS = 256;

  private UnpackedCopy() {}

  /** Nothing for a file that is not whole either, whose fault the check then finds and words. */
  static Optional<TextFile> of(TextFile packed) {
    OpeningInput reading = packed.reading();
    if (packed.compression() == Compression.NONE
        || packed.size() < reading.context().chunkBytes()
        || reading.context().dryRun()) {
      return Optional.empty();
    }
    Path copy = Path.of(reading.scratchFile() + OptionalCopies.SUFFIX);
    try {
      if (unpack(packed, copy)) {
        return Optional.of(
            new TextFile(
                reading,
                packed.source(),
                copy,
                Compression.NONE,
                Files.size(copy),
                packed.start()));
      }
    } catch (IOException failure) {
      LOG.debug("a file could not be unpacked: {}", failure.getClass().getName());
    }
    if (!copy.toFile().delete()) {
      LOG.debug("no unpacked copy was removed");
    }
    return Optional.empty();
  }

  private static boolean unpack(TextFile packed, Path copy) throws IOException {
    Path folder = packed.reading().context().scratch().get();
    long next = (long) BUFFER_BYTES * BUFFERS_BETWEEN_LOOKS;
    Expansion bound = packed.reading().options().expansion();
    byte[] buffer = new byte[BUFFER_BYTES];
    try (InputStream from = Unpacking.open(packed.path(), packed.compression(), 0);
        OutputStream to = Files.newOutputStream(copy, StandardOpenOption.CREATE_NEW)) {
      for (long i = 0;
          i % BUFFERS_BETWEEN_LOOKS != 0 || OptionalCopies.haveRoom(folder, next);
          i++) {
        packed.reading().checkCancelled();
        int count = from.readNBytes(buffer, 0, buffer.length);
        if (count == 0) {
          return true;
        }
        if (!bound.allows(packed.size(), i * BUFFER_BYTES + count)) {
          return false;
        }
        to.write(buffer, 0, count);
      }
      return false;
    }
  }
}
