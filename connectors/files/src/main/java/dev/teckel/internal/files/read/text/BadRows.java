package dev.teckel.internal.files.read.text;

import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.OpeningInput;
import dev.teckel.internal.files.read.option.TextOptions;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Deals with an input's bad rows as its {@code mode} says, and keeps them where {@code
 * badRecordsPath} says.
 */
public final class BadRows implements AutoCloseable {
  /** The cause of the error for a bad row. Its message is the reason, without the place. */
  public static final class Refusal extends Exception {
    private static final long serialVersionUID = 1L;

    Refusal(String reason) {
      super(reason);
    }
  }

  private final OpeningInput reading;
  private final Optional<BadRecordsFile> evidence;
  private @Nullable BadRow first;
  private long count;
  private boolean finished;

  public BadRows(OpeningInput reading, Optional<BadRecordsFile> evidence) {
    this.reading = reading;
    this.evidence = evidence;
  }

  /** Whether a bad row is kept, with NULL for what it lacks. */
  public boolean arePatched() {
    return mode() == TextOptions.Mode.PERMISSIVE;
  }

  /** Whether the first bad row ends the reading. */
  public boolean endAtFirst() {
    return evidence.isEmpty() && mode() == TextOptions.Mode.FAILFAST;
  }

  /** Whether anyone will see the next bad row's line, which takes a pass to count. */
  boolean showsNext() {
    return first == null || evidence.isPresent();
  }

  /**
   * Takes the next bad row. A failure waits for {@link #finish} if the later ones are to be kept
   * too.
   */
  public void add(BadRow row) {
    first = first == null ? row : first;
    count++;
    if (evidence.isPresent()) {
      evidence.get().add(row);
    } else if (endAtFirst()) {
      throw failure(row);
    }
  }

  /** Fails or warns, once every file is read. */
  public void finish() {
    finished = true;
    evidence.ifPresent(BadRecordsFile::publish);
    if (first == null) {
      return;
    }
    if (mode() == TextOptions.Mode.FAILFAST) {
      throw failure(first);
    }
    String verb = arePatched() ? "padded or cut " : "dropped ";
    Diagnostic warning =
        InputProblems.warning(
                reading.origin(), verb + InputProblems.count(count, "row") + " that did not fit")
            .withNote(
                "the first is "
                    + reading.line(first.line())
                    + " of `"
                    + first.file().display()
                    + "`: "
                    + first.reason());
    if (reading.options().text().badRecordsPath().isEmpty()) {
      warning = warning.withHelp("set `badRecordsPath` to keep them");
    }
    reading.context().report().accept(withEvidence(warning));
  }

  private TeckelException failure(BadRow row) {
    return TeckelException.failed(
        withEvidence(
            InputProblems.badLine(
                    reading.origin(),
                    ErrorCode.DATA,
                    row.file().display(),
                    reading.line(row.line()),
                    row.reason())
                .withHelp(row.help())),
        new Refusal(row.reason()));
  }

  private Diagnostic withEvidence(Diagnostic diagnostic) {
    return evidence
        .map(
            file ->
                diagnostic.withNote(
                    "`" + file.display() + "` holds " + InputProblems.count(count, "bad row")))
        .orElse(diagnostic);
  }

  private TextOptions.Mode mode() {
    return reading.options().text().mode();
  }

  /** Keeps the rows found so far, if something else ended the reading. */
  @Override
  public void close() {
    if (!finished && count > 0) {
      evidence.ifPresent(BadRecordsFile::publish);
    }
  }
}
