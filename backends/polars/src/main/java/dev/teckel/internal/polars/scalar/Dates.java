package dev.teckel.internal.polars.scalar;

import static dev.teckel.internal.polars.tree.Tree.when;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.TIME;

import dev.teckel.internal.plan.value.Times;
import dev.teckel.internal.polars.tree.Dtypes;
import dev.teckel.internal.polars.tree.Tree;

/** Dates, timestamps and times of day. */
final class Dates {
  /** The calendar repeats after this many days, and Polars knows it for only 262,000 years. */
  private static final int ERA = 146_097;

  private Dates() {}

  static Tree toMicros(Operands call) {
    if (call.type(0) == DATE) {
      Tree days = call.shared(0).call("to_physical").cast(Dtypes.INT64);
      return when(days.call("abs").call("le", Long.MAX_VALUE / Times.DAY), days.times(Times.DAY));
    }
    Tree count = call.get(0).call("to_physical");
    return call.type(0) == TIME ? count.call("floordiv", 1000) : count;
  }

  static Tree fromMicros(Operands call) {
    return (call.type() == TIME ? call.get(0).call("mod", Times.DAY).times(1000) : call.get(0))
        .cast(call.dtype());
  }

  static Tree part(Operands call, String method) {
    return call.get(0)
        .call("to_physical")
        .call("mod", ERA)
        .cast(Dtypes.of(DATE))
        .call(method)
        .cast(call.dtype());
  }

  static Tree year(Operands call) {
    Tree eras = call.shared(0).call("to_physical").call("floordiv", ERA);
    return part(call, "dt.year").plus(eras.times(400));
  }
}
