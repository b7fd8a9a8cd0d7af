package dev.teckel.internal.connector;

import dev.teckel.spi.OutputRows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.OptionalLong;

/**
 * An output that a connector commits. Every output of a run is staged, then every one is prepared,
 * and only then is any committed. A dry run only stages.
 */
public interface TableOutput extends AutoCloseable {
  /** Whether {@code mode: ignore} found the destination there. Asked again after the commit. */
  boolean isSkipped();

  /**
   * Has the rows written to the scratch folder. Inputs may still be read meanwhile, so it takes no
   * lock.
   *
   * @param folder empty, and in the scratch folder
   * @return the number of rows, if the engine counted them
   */
  OptionalLong stage(OutputRows rows, Path folder) throws IOException;

  /** Does all that can fail, such as loading or uploading, where no reader sees it. */
  void prepare() throws IOException;

  /**
   * Makes the rows visible.
   *
   * @param changed to be called once the destination has changed, or may have
   */
  void commit(Runnable changed) throws IOException;

  /** Takes back whatever was not committed. It is always called, and does not fail. */
  @Override
  void close();
}
