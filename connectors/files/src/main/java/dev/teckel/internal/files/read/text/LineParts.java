package dev.teckel.internal.files.read.text;

import dev.teckel.internal.files.read.ReadContext;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes lines to small files, since each thread of DuckDB 2.0 holds up to 32 MB of one in JSON.
 */
public final class LineParts extends OutputStream {
  private final List<Path> files = new ArrayList<>();
  private final Path stem;
  private OutputStream file = nullOutputStream();
  private long size;

  public LineParts(Path stem) {
    this.stem = stem;
  }

  public List<Path> files() {
    return files;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value});
  }

  /** A file ends only where a write ends in a line feed. */
  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (size == 0 && length > 0) {
      files.add(Path.of(stem + "-" + files.size()));
      file = new BufferedOutputStream(Files.newOutputStream(files.get(files.size() - 1)));
    }
    file.write(bytes, offset, length);
    size += length;
    if (size >= ReadContext.CHUNK_BYTES && length > 0 && bytes[offset + length - 1] == '\n') {
      close();
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
    size = 0;
  }
}
