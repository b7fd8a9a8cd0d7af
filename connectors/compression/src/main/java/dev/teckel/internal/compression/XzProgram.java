package dev.teckel.internal.compression;

import java.io.File;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The bytes that the machine's own {@code xz} unpacks. It is twice as fast as the library on one
 * core, and shares the blocks of a file among several.
 */
final class XzProgram extends FilterInputStream {
  private final Process process;

  private XzProgram(Process process) {
    super(process.getInputStream());
    this.process = process;
  }

  /** A relative folder of the {@code PATH} is passed over, since it may be that of the data. */
  static Optional<File> find() {
    return Stream.of(
            Objects.requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator))
        .map(folder -> new File(folder, "xz"))
        .filter(program -> program.isAbsolute() && program.isFile() && program.canExecute())
        .findFirst();
  }

  /** Nothing if the program does not start. If it fails later, the last read is an IOException. */
  static Optional<InputStream> start(File program, Path file, int threads, int mostKibibytes) {
    ProcessBuilder builder =
        new ProcessBuilder(
                program.toString(),
                "--decompress",
                "--format=xz",
                "--threads=" + threads,
                "--memlimit=" + mostKibibytes + "KiB")
            .redirectInput(file.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    // XZ_OPT could have it skip checksums, or all streams but the first.
    builder.environment().clear();
    try {
      return Optional.of(new XzProgram(builder.start()));
    } catch (IOException notStarted) {
      return Optional.empty();
    }
  }

  @Override
  public int read() throws IOException {
    return checked(super.read());
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    return checked(super.read(target, offset, length));
  }

  private int checked(int result) throws IOException {
    try {
      if (result < 0 && process.waitFor() != 0) {
        throw new IOException("xz ended with the status " + process.exitValue());
      }
      return result;
    } catch (InterruptedException cancelled) {
      Thread.currentThread().interrupt();
      throw new IOException(cancelled);
    }
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }
}
