package dev.teckel.internal.polars.scalar;

import static dev.teckel.internal.polars.tree.Tree.helper;
import static dev.teckel.internal.polars.tree.Tree.lit;
import static dev.teckel.internal.polars.tree.Tree.named;
import static dev.teckel.internal.polars.tree.Tree.pl;
import static dev.teckel.internal.polars.tree.Tree.when;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.INTEGER;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.MIXED_INTERVAL;

import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.polars.tree.Dtypes;
import dev.teckel.internal.polars.tree.Tree;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Comparing and sorting, with NaN above every number and a NULL within a value above all else. */
public final class Orders {
  private Orders() {}

  /** A value that Polars sorts as we sort the given one, whatever it is told about NULLs. */
  public static Tree key(Tree value, DataType type) {
    if (type instanceof ArrayType array) {
      return value.call("list.eval", nullLast(pl("element"), array.element()));
    }
    if (type instanceof StructType struct && !struct.fields().isEmpty()) {
      List<DataType> fields = Dtypes.fields(struct);
      return when(
          value.isPresent(),
          PolarsNested.struct(
              IntStream.range(0, fields.size())
                  .mapToObj(i -> nullLast(PolarsNested.field(value, i), fields.get(i)))
                  .toList()));
    }
    return value;
  }

  private static Tree nullLast(Tree value, DataType type) {
    return PolarsNested.struct(List.of(value.isNull(), key(value, type)));
  }

  /** Calls {@code sort} on a frame, or {@code sort_by} on an expression. */
  public static Tree sorted(Tree subject, String method, List<SortKey> keys, Block block) {
    return subject.call(
        method,
        keys.stream().map(key -> key(block.compile(key.symbol()), key.symbol().type())).toList(),
        named("descending", keys.stream().map(SortKey::descending).toList()),
        named("nulls_last", keys.stream().map(key -> !key.nullsFirst()).toList()),
        named("maintain_order", keys.stream().noneMatch(key -> key.symbol().isOrdinal())));
  }

  /**
   * Equality under which NULL equals NULL. Polars 2.1 panics where one of two structs is a constant
   * NULL.
   */
  public static Tree same(Tree a, Tree b, DataType type) {
    if (!isStruct(type)) {
      return a.call("eq_missing", b);
    }
    List<DataType> fields =
        type instanceof StructType struct ? Dtypes.fields(struct) : List.of(INTEGER, LONG);
    List<Tree> parts = new ArrayList<>(List.of(a.isNull().call("eq", b.isNull())));
    for (int i = 0; i < fields.size(); i++) {
      parts.add(same(PolarsNested.field(a, i), PolarsNested.field(b, i), fields.get(i)));
    }
    return pl("all_horizontal", parts);
  }

  private static boolean isStruct(DataType type) {
    return type instanceof StructType || type == MIXED_INTERVAL;
  }

  static Tree same(Operands call) {
    return isStruct(call.type(0))
        ? same(call.column(0), call.column(1), call.type(0))
        : same(call.get(0), call.get(1), call.type(0));
  }

  static Tree equal(Operands call) {
    return isStruct(call.type(0))
        ? call.unlessNull(same(call), 0, 1)
        : call.get(0).call("eq", call.get(1));
  }

  static Tree compare(Operands call, String method) {
    if (!Dtypes.isNested(call.type(0))) {
      return call.get(0).call(method, call.get(1));
    }
    // Polars 2.2 sorts lists and structs, but has no `<` for them.
    Tree left = PolarsNested.struct(List.of(key(call.column(0), call.type(0)), lit(-1)));
    Tree right = PolarsNested.struct(List.of(key(call.column(1), call.type(1)), lit(1)));
    Tree least =
        pl("list", call.block().column(left), call.block().column(right))
            .call("list.sort")
            .call("list.first");
    Tree sign = when(same(call), lit(0), PolarsNested.field(least, 1));
    return call.unlessNull(sign.call(method, 0), 0, 1);
  }

  static Tree extreme(Operands call) {
    boolean greatest = call.op() == Op.GREATEST;
    if (Dtypes.isNested(call.type())) {
      return sortedList(call.list().call("list.drop_nulls"), call.type())
          .call(greatest ? "list.last" : "list.first");
    }
    if (!greatest || !call.type().isFloating()) {
      return pl(greatest ? "max_horizontal" : "min_horizontal", call.all());
    }
    List<Tree> values = IntStream.range(0, call.count()).mapToObj(call::shared).toList();
    return when(
        pl("any_horizontal", values.stream().map(value -> value.call("is_nan")).toList()),
        Literals.of(new Scalar.Constant(Double.NaN, call.type())),
        pl("max_horizontal", values));
  }

  /** Ascending, with NULLs last. */
  static Tree sortedList(Tree list, DataType element) {
    return Dtypes.isNested(element)
        ? list.call("list.eval", pl("element").call("sort_by", nullLast(pl("element"), element)))
        : list.call("list.sort", named("nulls_last", true));
  }

  static Tree in(Operands call) {
    List<Tree> candidates =
        IntStream.range(1, call.count())
            .filter(i -> !Scalars.isNull(call.scalar(i)).equals(Scalars.TRUE))
            .mapToObj(call::get)
            .toList();
    if (candidates.isEmpty()) {
      return when(call.get(0).isNull(), Literals.nullOf(BOOLEAN));
    }
    Tree found = call.get(0).call("is_in", helper("constant", pl("list", candidates)));
    return candidates.size() == call.count() - 1 ? found : found.or(Literals.nullOf(BOOLEAN));
  }
}
