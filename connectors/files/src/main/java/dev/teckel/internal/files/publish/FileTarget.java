package dev.teckel.internal.files.publish;

import dev.teckel.internal.files.write.WriteFailure;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.CommitRequest;
import java.io.IOException;
import java.nio.file.Path;

/** An output of files, and the rules about what may be at its path, in whichever store. */
public class FileTarget {
  private final OutputSource output;
  private final WriteOptions options;
  private final String display;

  public FileTarget(OutputSource output, WriteOptions options, String display) {
    this.output = output;
    this.options = options;
    this.display = display;
  }

  /** Applies the mode: fails if the output must not be written, and says no if it is skipped. */
  public boolean admits(ExistingFiles existing) {
    return SinkErrors.admits(output, "`" + display + "`", existing.exists());
  }

  /** Whether the mode writes where there is something, so that the rules below matter. */
  public boolean changes(ExistingFiles existing) {
    return !existing.exists()
        || output.mode() == WriteMode.APPEND
        || output.mode() == WriteMode.OVERWRITE;
  }

  /** Whether none of the rows stay that the destination holds. */
  public boolean replacesAll() {
    return output.mode() == WriteMode.OVERWRITE
        && !options.dynamic()
        && options.replaceWhere().isEmpty();
  }

  /** Refuses a file where a folder is wanted, and the reverse. */
  public void requireKind(boolean isFolder, boolean isFile) {
    if (options.isFolder() && !isFolder) {
      throw TeckelException.failed(
          problem(
                  ErrorCode.PATH,
                  "is a folder of part files, but `" + display + "` is not a folder")
              .withHelp("end the path in `." + options.format() + "` to write one file"));
    }
    if (!options.isFolder() && !isFile) {
      Diagnostic problem =
          problem(ErrorCode.PATH, "is one file, but `" + display + "` is not a file");
      throw TeckelException.failed(
          isFolder
              ? problem.withHelp("end the path in `/` to write a folder of part files")
              : problem);
    }
  }

  /** Refuses a folder that holds what is not ours to replace, or to add to. */
  public void requireOwn(ExistingFiles existing, boolean isOfDeltaTable) {
    if (options.isFolder() && replacesAll()) {
      existing.files().keySet().forEach(file -> requireReplaceable(existing, file));
    }
    // A table would not have the new files, and would miss those that they replace.
    if (options.isFolder() && isOfDeltaTable) {
      throw TeckelException.failed(
          problem(
                  ErrorCode.PATH,
                  "would write plain files to `" + display + "`, which belongs to a Delta table")
              .withHelp("write the table with `format: delta`, or write to another folder"));
    }
  }

  void requireReplaceable(ExistingFiles existing, Path file) {
    Path relative = existing.destination().relativize(file);
    if (!PartFiles.isReplaceable(relative)) {
      throw TeckelException.failed(
          problem(
                  ErrorCode.PATH,
                  "would overwrite the folder `"
                      + display
                      + "`, which holds `"
                      + relative
                      + "`, and that is not a part file")
              .withHelp("move it away, or write to a folder of its own"));
    }
  }

  /** Fails if the run read this destination, and it has another version now. */
  public void requireUnchanged(CommitRequest request, String version) {
    if (request.conflictsWith(version)) {
      throw SinkErrors.changedSinceRead(output, "`" + display + "`");
    }
  }

  /** A failure of the store, in terms of this output. */
  public TeckelException failure(IOException cause) {
    return WriteFailure.of(origin(), display, WriteFailure.reason(cause), cause);
  }

  /** An error whose message goes on from the output's name. */
  public Diagnostic problem(ErrorCode code, String fault) {
    return SinkErrors.problem(output, code, fault);
  }

  /** The path as messages show it. */
  public String display() {
    return display;
  }

  public OutputSource output() {
    return output;
  }

  public WriteOptions options() {
    return options;
  }

  public Origin origin() {
    return output.origin();
  }
}
