package dev.teckel.internal.connector;

import dev.teckel.internal.files.publish.ExistingFiles;
import dev.teckel.internal.files.publish.FileTarget;
import dev.teckel.model.type.StructType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** A folder that a backend commits, and whose new rows are fitted to it as on any backend. */
public interface DirectFolder {
  /** The rows that stay in such a folder. */
  interface Contents {
    FileTarget target();

    ExistingFiles files();

    /** A local file with the first lines of a part of text. */
    Path head(Path part) throws IOException;

    /** The columns of any other part. */
    StructType columns(Path part);
  }

  /** Nothing where no rows stay, or the backend's own rules hold. */
  Optional<Contents> contents();
}
