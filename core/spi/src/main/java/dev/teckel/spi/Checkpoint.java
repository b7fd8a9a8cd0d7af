package dev.teckel.spi;

import dev.teckel.internal.common.Copies;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/**
 * Files in which an incremental output notes what its rows were made from. A destination keeps one
 * set of them, out of its readers' sight, and exchanges it in the commit that changes its rows.
 *
 * <p>A name holds only lower-case letters, digits and hyphens, and never stands for other bytes.
 *
 * @param added local files, by their names. They stay where they are.
 * @param kept the names of those that stay of the checkpoint before; its others go
 */
public record Checkpoint(Map<String, Path> added, Set<String> kept) {
  public Checkpoint {
    added = Copies.ordered(added);
    kept = Set.copyOf(kept);
  }

  /** The checkpoint that a destination had when it was described. */
  public interface Stored {
    Set<String> names();

    /** Whether nothing has changed the destination's rows since this was committed with them. */
    boolean isCurrent();

    /** A local file with the bytes of that name, which the caller only reads. */
    Path fetch(String name) throws IOException;

    /** The same for a Parquet file that only the engine reads, which a cluster does in place. */
    default Path data(String name) throws IOException {
      return fetch(name);
    }
  }
}
