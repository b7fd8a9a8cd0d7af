package dev.teckel.internal.files.write;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Words a failure of the file system. */
public final class WriteFailure {
  private WriteFailure() {}

  /** A destination that cannot be written, for a reason in the words of the operating system. */
  public static TeckelException of(
      Origin origin, String destination, String reason, @Nullable Throwable cause) {
    String lowered =
        reason.isEmpty() ? reason : Character.toLowerCase(reason.charAt(0)) + reason.substring(1);
    Diagnostic problem =
        OutputProblems.error(
            origin, ErrorCode.PATH, "cannot be written to `" + destination + "`: " + lowered);
    if (lowered.startsWith("no space") || lowered.contains("quota")) {
      problem =
          problem.withHelp(
              "free some space; the old data stays until the new is complete, so the disk must hold both");
    } else if (lowered.startsWith("file name too long")) {
      problem =
          problem.withHelp(
              "a name may have 255 bytes; in a partition's `key=value`, each byte but those of ASCII letters and digits may take 3");
    }
    return new TeckelException(TeckelException.Kind.FAILED, List.of(problem), cause);
  }

  /** The reason alone, without the paths that Java puts before it. */
  public static String reason(IOException failure) {
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof NoSuchFileException missing) {
      return "`" + missing.getFile() + "` has disappeared";
    }
    if (failure instanceof FileAlreadyExistsException obstacle) {
      return "`" + obstacle.getFile() + "` is in the way";
    }
    String reason =
        failure instanceof FileSystemException system ? system.getReason() : failure.getMessage();
    return reason == null ? failure.toString() : reason;
  }
}
