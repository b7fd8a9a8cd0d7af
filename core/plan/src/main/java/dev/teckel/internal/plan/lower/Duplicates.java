package dev.teckel.internal.plan.lower;

import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Composites.join;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Texts;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.List;
import java.util.Map;

/** The search for keys that several source rows claim. */
final class Duplicates {
  private Duplicates() {}

  /** Fails the run, before anything is written, if a value of the keys occurs twice. */
  static void refuse(Relation rows, List<Symbol> keys, Scope scope, String what) {
    Symbol count = new Symbol(LONG);
    refuseAny(repeated(rows, keys, count), keys, count, scope, what);
  }

  /** Each value of the keys that occurs twice or more, with its count. */
  static Relation repeated(Relation rows, List<Symbol> keys, Symbol count) {
    return rows.aggregate(keys, Map.of(count, Measure.of(Reducer.COUNT)))
        .filter(less(whole(1), count));
  }

  /** Fails the run, before anything is written, if there is a row. */
  static void refuseAny(
      Relation repeated, List<Symbol> keys, Symbol count, Scope scope, String what) {
    Projection projection = new Projection();
    List<Column> columns =
        List.of(Column.of("count", count), projection.column("key", shown(keys)));

    scope
        .planning()
        .audit(
            projection.show(repeated, columns),
            row -> {
              throw TeckelException.failed(
                  new Failure(
                          scope.origin(),
                          ErrorCode.DUPLICATE,
                          "finds " + row.get(0) + " " + what,
                          "",
                          "keep one row for each key first, with `distinct` or a `window` of row_number()")
                      .diagnostic(String.valueOf(row.get(1))));
            });
  }

  static Scalar shown(List<Symbol> keys) {
    return join(array(STRING, keys.stream().map(Texts::orNull).toList()), text(", "));
  }
}
