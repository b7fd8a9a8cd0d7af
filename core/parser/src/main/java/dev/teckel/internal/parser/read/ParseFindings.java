package dev.teckel.internal.parser.read;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.parser.expr.Subject;
import dev.teckel.internal.parser.yaml.NoBreakSpaces;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** The errors, warnings and uses of extensions that reading has met. */
public final class ParseFindings {
  private final List<String> files;
  private final Set<Diagnostic> errors;
  private final Set<Diagnostic> suspicions;
  private final Set<Diagnostic> warnings;
  private final Set<Diagnostic> extensions;

  /**
   * Findings are kept in the order of the files, and then of their places. One that is met again,
   * as through an alias, is kept once.
   */
  public ParseFindings(List<String> given) {
    files = new ArrayList<>(given);
    Comparator<Diagnostic> byPlace =
        Comparator.<Diagnostic>comparingInt(found -> files.indexOf(found.span().file()))
            .thenComparingInt(found -> found.span().line())
            .thenComparingInt(found -> found.span().column())
            .thenComparing(Diagnostic::message);
    errors = new TreeSet<>(byPlace);
    suspicions = new TreeSet<>(byPlace);
    warnings = new TreeSet<>(byPlace);
    extensions = new TreeSet<>(byPlace);
  }

  /** Adds a file to the order, before anything is found in it. */
  public void alsoRead(String file) {
    files.add(file);
  }

  public List<Diagnostic> errors() {
    return List.copyOf(errors);
  }

  /** Records an error, and gives up once there are more than anyone would read. */
  public void error(Diagnostic error) {
    errors.add(error);
    if (errors.size() > Limits.DOCUMENT_ERRORS) {
      List<Diagnostic> all =
          new ArrayList<>(List.copyOf(errors).subList(0, Limits.DOCUMENT_ERRORS));
      all.add(
          Diagnostic.error(
              ErrorCode.LIMIT,
              "the document has more than "
                  + Limits.DOCUMENT_ERRORS
                  + " errors; the rest are not shown"));
      throw new TeckelException(TeckelException.Kind.INVALID, all, null);
    }
  }

  /** Records what only the data could prove right, to be shown if the data is never opened. */
  void suspect(Diagnostic error) {
    if (suspicions.size() < Limits.DOCUMENT_ERRORS) {
      suspicions.add(error);
    }
  }

  public void warn(Diagnostic warning) {
    warnings.add(warning);
  }

  void extension(Subject subject, String construct, Span span) {
    extensions.add(
        subject.warning("uses " + construct + ", which is beyond the specification", span));
  }

  /** Lets something add to each error so far. */
  public void explainErrors(UnaryOperator<Diagnostic> explain) {
    List<Diagnostic> explained = errors.stream().map(explain).toList();
    errors.clear();
    errors.addAll(explained);
  }

  /** Throws every error at once, if there is one. */
  public void throwIfAny() {
    if (!errors.isEmpty()) {
      errors.addAll(suspicions);
      throw new TeckelException(
          TeckelException.Kind.INVALID, errors.stream().map(NoBreakSpaces::explain).toList(), null);
    }
  }

  public List<Diagnostic> warnings() {
    return List.copyOf(warnings);
  }

  public List<Diagnostic> extensions() {
    return List.copyOf(extensions);
  }
}
