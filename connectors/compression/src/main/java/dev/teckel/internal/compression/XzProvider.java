package dev.teckel.internal.compression;

import dev.teckel.internal.files.read.ReadWorkers;
import dev.teckel.internal.files.read.text.Decompressor;
import dev.teckel.spi.Connector;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.ConnectorProvider;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.tukaani.xz.XZInputStream;

/** The compression {@code xz}. */
public final class XzProvider implements ConnectorProvider {
  /** A header may ask for a dictionary of 1.5 GiB, where {@code xz -9} needs 65 MiB. */
  private static final int MOST_KIBIBYTES = 256 << 10;

  private static final int BYTES_WORTH_A_PROCESS = 256 << 10;

  @Override
  public String name() {
    return "xz";
  }

  @Override
  public Connector open(ConnectorContext run) {
    return new Decompressor() {
      @Override
      public InputStream open(InputStream packed) throws IOException {
        return unpacking(packed);
      }

      @Override
      public InputStream open(Path file, ReadWorkers workers) throws IOException {
        Optional<InputStream> quick =
            (Files.size(file) < BYTES_WORTH_A_PROCESS ? Optional.<File>empty() : XzProgram.find())
                .flatMap(xz -> XzProgram.start(xz, file, workers.threads(), MOST_KIBIBYTES));
        return quick.isPresent()
            ? new QuickFirst(quick.get(), file, this)
            : Decompressor.super.open(file, workers);
      }
    };
  }

  static InputStream unpacking(InputStream packed) throws IOException {
    return new XZInputStream(new BufferedInputStream(packed), MOST_KIBIBYTES);
  }
}
