package dev.teckel.internal.execution.increment;

import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.FLOAT;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.files.read.SchemaText;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.bind.SetOperations;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Texts;
import dev.teckel.model.source.combine.JoinType;
import dev.teckel.model.type.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The rows that have a cursor's last value, as a digest of each of their values. So they are still
 * known when columns come and go, or change their types.
 *
 * @param columns the names of the columns that the digests are of
 * @param types for those, a word that changes whenever the same value may get another digest
 */
record Ties(Relation digests, List<String> columns, Map<String, String> types) {
  /** The type of a column whose digests are of several. */
  private static final String MIXED = "mixed";

  static Ties of(Relation rows) {
    Map<Symbol, Scalar> digests = new LinkedHashMap<>();
    Map<String, String> types = new LinkedHashMap<>();
    for (Column column : rows.columns().all()) {
      DataType type = column.type();
      digests.put(new Symbol(STRING), digest(column.symbol()));
      types.put(column.name(), type.isNumeric() && type != FLOAT ? "number" : SchemaText.of(type));
    }
    return new Ties(
        rows.extend(digests).showing(StoredState.numbered(List.copyOf(digests.keySet()))),
        rows.columns().names(),
        types);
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

  private List<String> commonWith(Ties other) {
    return columns.stream().filter(other.columns::contains).sorted().toList();
  }

  private boolean isRetyped(String column, Ties other) {
    return types.containsKey(column) && !Objects.equals(types.get(column), other.types.get(column));
  }

  private List<Symbol> symbols(List<String> names) {
    return names.stream().map(columns::indexOf).map(digests.columns().symbols()::get).toList();
  }

  private Relation only(List<String> names) {
    return digests.showing(StoredState.numbered(symbols(names)));
  }

  /** These, and the rows that are not among them. */
  Ties and(Relation rows) {
    Ties added = of(without(rows));
    List<String> common = commonWith(added);
    Map<String, String> both = new LinkedHashMap<>(added.types);
    both.replaceAll((column, type) -> isRetyped(column, added) ? MIXED : type);
    return new Ties(
        SetOperations.unionAll(List.of(added.only(common).unordered(), only(common).fresh())),
        common,
        both);
  }

  /**
   * The rows that are not among these. Of rows that are alike, as many go as are here. Those that
   * are then left on both sides are compared without the columns whose types have changed.
   */
  Relation without(Relation rows) {
    return notAmongThese(of(rows), rows).digests.showing(rows.columns());
  }

  private Ties notAmongThese(Ties given, Relation rows) {
    Ties others = given.unlike(this, commonWith(given));
    return retyped(given).isEmpty() ? others : others.unlike(unpaired(rows), steady(given));
  }

  private List<String> retyped(Ties given) {
    return commonWith(given).stream().filter(column -> isRetyped(column, given)).toList();
  }

  private List<String> steady(Ties given) {
    return commonWith(given).stream().filter(column -> !isRetyped(column, given)).toList();
  }

  /** Those of these that are not among some rows, by all of their columns. */
  private Ties unpaired(Relation rows) {
    Ties given = of(rows.freshInOrder());
    return new Ties(digests.freshInOrder(), columns, types).unlike(given, commonWith(given));
  }

  /**
   * The rows that would pass for new, though they may be among these while others are new. They
   * differ only in columns whose types have changed.
   */
  Optional<Relation> doubtful(Relation rows, String cursor) {
    Ties given = of(rows);
    if (retyped(given).stream().allMatch(cursor::equalsIgnoreCase)) {
      return Optional.empty();
    }
    Ties others = notAmongThese(given, rows);
    Ties old = unpaired(rows);
    List<String> steady = steady(given);
    Scalar alike = alike(others.symbols(steady), old.symbols(steady));
    Relation left = others.digests;
    return Optional.of(
        left.on(new Plan.Join(JoinType.LEFT_SEMI, left.plan(), old.digests.plan(), alike)));
  }

  private static Scalar alike(List<Symbol> own, List<Symbol> theirs) {
    return Scalars.and(
        IntStream.range(0, own.size()).mapToObj(i -> equal(own.get(i), theirs.get(i))).toList());
  }

  /** Those of these that are not paired with one of the others by some columns. */
  private Ties unlike(Ties others, List<String> names) {
    List<Symbol> own = new ArrayList<>(symbols(names));
    List<Symbol> theirs = new ArrayList<>(others.symbols(names));
    Relation left = counted(digests, own).showing(digests.columns());
    Plan right = counted(others.digests, theirs).plan();
    return new Ties(
        left.on(new Plan.Join(JoinType.LEFT_ANTI, left.plan(), right, alike(own, theirs))),
        columns,
        types);
  }

  /** Adds to the keys a number that counts the rows that have the same. */
  private static Relation counted(Relation rows, List<Symbol> keys) {
    Symbol number = new Symbol(LONG);
    Relation counted = rows.window(number, Measure.of(Reducer.ROW_NUMBER), keys, rows.order());
    keys.add(number);
    return counted;
  }
}
