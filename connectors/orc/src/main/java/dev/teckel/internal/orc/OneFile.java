package dev.teckel.internal.orc;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/**
 * The file system that ORC asks for, with one local file in it. Hadoop's own would look up the
 * user, read checksum files, and misread names with a colon.
 */
final class OneFile extends RawLocalFileSystem {
  /** Stands for the file. */
  static final Path NAME = new Path("/file");

  private final File file;

  OneFile(File file) throws IOException {
    this.file = file;
    // Without defaults, no settings are taken from the application's class path.
    initialize(URI.create("file:///"), new Configuration(false));
  }

  @Override
  public File pathToFile(Path name) {
    return file;
  }
}
