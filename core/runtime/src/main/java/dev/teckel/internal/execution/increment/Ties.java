package dev.teckel.internal.execution.increment;

import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.bind.SetOperations;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Texts;
import dev.teckel.model.source.combine.JoinType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The rows that have a cursor's last value, as a digest of each of their values. So they are still
 * known when columns come and go.
 *
 * @param columns the names of the columns that the digests are of
 */
record Ties(Relation digests, List<String> columns) {
  static Ties of(Relation rows) {
    Map<Symbol, Scalar> digests = new LinkedHashMap<>();
    rows.columns().symbols().forEach(value -> digests.put(new Symbol(STRING), digest(value)));
    return new Ties(
        rows.extend(digests).showing(StoredState.numbered(List.copyOf(digests.keySet()))),
        rows.columns().names());
  }

  /** That of 5 is also that of 5.0, since a column's inferred type may widen. */
  private static Scalar digest(Symbol value) {
    Scalar text = Texts.of(value);
    if (value.type().isNumeric()) {
      text =
          Scalars.let(
              text,
              digits ->
                  Scalars.ifElse(
                      Scalars.matches(digits, "^-?\\d+\\.\\d+$"),
                      withoutLast(withoutLast(digits, "0"), "."),
                      digits));
    }
    return Scalars.coalesce(op(Op.MD5, STRING, op(Op.UTF8_ENCODE, BINARY, text)), Scalars.text(""));
  }

  private static Scalar withoutLast(Scalar text, String character) {
    return op(Op.TRIM_END, STRING, text, Scalars.text(character));
  }

  /** The digests of only the columns that other rows have too. */
  private Ties commonWith(Ties other) {
    List<String> common = columns.stream().filter(other.columns::contains).sorted().toList();
    List<Symbol> symbols = digests.columns().symbols();
    return new Ties(
        digests.showing(
            StoredState.numbered(common.stream().map(columns::indexOf).map(symbols::get).toList())),
        common);
  }

  /** These, and the rows that are not among them. */
  Ties and(Relation rows) {
    Ties added = of(without(rows)).commonWith(this);
    Relation both =
        SetOperations.unionAll(
            List.of(added.digests.unordered(), commonWith(added).digests.fresh()));
    return new Ties(both, added.columns);
  }

  /** The rows that are not among these. Of rows that are alike, as many go as are here. */
  Relation without(Relation rows) {
    Ties given = of(rows).commonWith(this);
    Relation seen = commonWith(given).digests;
    List<Symbol> own = new ArrayList<>(given.digests.columns().symbols());
    List<Symbol> theirs = new ArrayList<>(seen.columns().symbols());
    Relation left = counted(given.digests, own, rows.order()).showing(rows.columns());
    Relation right = counted(seen, theirs, seen.order());
    List<Scalar> alike =
        IntStream.range(0, own.size()).mapToObj(i -> equal(own.get(i), theirs.get(i))).toList();
    return left.on(
        new Plan.Join(JoinType.LEFT_ANTI, left.plan(), right.plan(), Scalars.and(alike)));
  }

  /** Adds to the keys a number that counts the rows that have the same. */
  private static Relation counted(Relation rows, List<Symbol> keys, List<SortKey> order) {
    Symbol number = new Symbol(LONG);
    Relation counted = rows.window(number, Measure.of(Reducer.ROW_NUMBER), keys, order);
    keys.add(number);
    return counted;
  }
}
