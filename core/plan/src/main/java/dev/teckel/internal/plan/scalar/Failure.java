package dev.teckel.internal.plan.scalar;

import static dev.teckel.internal.plan.scalar.Scalars.allPresent;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.when;

import dev.teckel.internal.common.Words;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.DataType;
import java.util.List;

/**
 * A place that can fail while the data flows, and the words before and after the offending value in
 * its message.
 */
public record Failure(Origin origin, ErrorCode code, String before, String after, String help) {
  private static final int LONGEST_SHOWN = 200;

  /** An expression that raises this failure. */
  public Scalar raise(Scalar shown, DataType type) {
    return new Scalar.Fail(this, shown, type);
  }

  /** The result, or this failure where that is NULL and none of the operands is. */
  public Scalar whereNull(Scalar result, List<Scalar> operands, Scalar shown) {
    return coalesce(result, when(allPresent(operands), raise(shown, result.type())));
  }

  public Diagnostic diagnostic(String value) {
    String shown = Words.abridged(value, LONGEST_SHOWN);
    String message =
        "asset `" + origin.asset() + "` " + before + " `" + shown.replace('`', '\'') + "` " + after;
    return Diagnostic.error(code, message.strip()).at(origin).withHelp(help);
  }
}
