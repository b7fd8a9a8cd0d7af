package dev.teckel.internal.execution.increment;

import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.files.read.SchemaText;
import dev.teckel.internal.plan.bind.Relation;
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
 * Tells apart the rows that have a cursor's last value. A checkpoint keeps a digest of each of
 * their values, so that they are still known when columns come and go.
 */
final class Ties {
  private Ties() {}

  /** How a position names the columns of its digests. */
  static List<String> columns(Relation rows) {
    return rows.columns().all().stream()
        .map(column -> column.name() + " " + SchemaText.of(column.type()))
        .toList();
  }

  static Relation digests(Relation rows) {
    Map<Symbol, Scalar> digests = digestsOf(rows);
    return rows.unordered()
        .extend(digests)
        .showing(StoredState.numbered(List.copyOf(digests.keySet())));
  }

  private static Map<Symbol, Scalar> digestsOf(Relation rows) {
    Map<Symbol, Scalar> digests = new LinkedHashMap<>();
    for (Symbol value : rows.columns().symbols()) {
      Scalar digest = op(Op.MD5, STRING, op(Op.UTF8_ENCODE, BINARY, Texts.of(value)));
      digests.put(new Symbol(STRING), Scalars.coalesce(digest, Scalars.text("")));
    }
    return digests;
  }

  /** The rows that are not among some digests. Of rows that are alike, as many go as were there. */
  static Relation without(Relation rows, Relation seen, List<String> seenColumns) {
    Map<Symbol, Scalar> digests = digestsOf(rows);
    List<Symbol> all = List.copyOf(digests.keySet());
    List<String> columns = columns(rows);
    List<Symbol> own = new ArrayList<>();
    List<Symbol> theirs = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      int position = seenColumns.indexOf(columns.get(i));
      if (position >= 0) {
        own.add(all.get(i));
        theirs.add(seen.columns().symbols().get(position));
      }
    }
    Relation left = counted(rows.extend(digests), own, rows.order());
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
