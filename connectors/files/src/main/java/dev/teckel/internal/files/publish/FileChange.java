package dev.teckel.internal.files.publish;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;

/**
 * One change to a destination. Doing it again changes nothing, and it never destroys a file other
 * than the one that was seen when it was planned.
 */
public sealed interface FileChange {
  /** The file or folder that changes. */
  Path target();

  /** Makes the change, unless it was made already. */
  void apply() throws IOException;

  /**
   * Renames a staged file or folder into place, over the file with the given fingerprint if there
   * is one.
   */
  record Put(Path staged, Path target, Optional<Fingerprint> replaces) implements FileChange {
    @Override
    public void apply() throws IOException {
      // Files.exists would also say no where we may not look, and the step would be taken for done.
      if (Fingerprint.of(staged).isEmpty()) {
        return;
      }
      Optional<Fingerprint> present = Fingerprint.of(target);
      if (present.isPresent() && !present.equals(replaces)) {
        throw new IOException(
            "`" + target.getFileName() + "` was changed by something else meanwhile");
      }
      Files.createDirectories(Disk.parent(target));
      Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** Removes an old file, unless it has changed since. */
  record Remove(Path target, Fingerprint fingerprint) implements FileChange {
    @Override
    public void apply() throws IOException {
      if (Fingerprint.of(target).equals(Optional.of(fingerprint))) {
        Files.delete(target);
      }
    }
  }
}
