package dev.teckel.internal.plan.sql;

import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.concat;
import static dev.teckel.internal.plan.scalar.Scalars.text;

import dev.teckel.internal.plan.node.InputTable;
import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.Origin;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rendered SQL, and what is needed to explain its failure.
 *
 * @param failures the places that can fail, by the number that each raises
 */
public record RenderedQuery(
    String sql, List<Failure> failures, List<InputTable> tables, List<Origin> userQueries) {
  /** What a raised message starts with, before the number, a colon and the value. */
  private static final String MARK = "teckel-failure:";

  /** The diagnostic for an engine's message, if one of the statement's own guards raised it. */
  public Optional<Diagnostic> decode(String message) {
    return decode(message, failures);
  }

  /** The message that the failure of a number raises. */
  public static Scalar message(int number, Scalar shown) {
    return concat(text(MARK + number + ":"), coalesce(shown, text("NULL")), text(":" + MARK));
  }

  /** The diagnostic for a {@link #message}, given the failures by their numbers. */
  public static Optional<Diagnostic> decode(String message, List<Failure> failures) {
    Matcher raised =
        Pattern.compile(MARK + "([0-9]{1,9}):(.*):" + MARK, Pattern.DOTALL).matcher(message);
    return raised.lookingAt() && Integer.parseInt(raised.group(1)) < failures.size()
        ? Optional.of(failures.get(Integer.parseInt(raised.group(1))).diagnostic(raised.group(2)))
        : Optional.empty();
  }
}
