package dev.teckel.internal.polars.scalar;

import static dev.teckel.internal.polars.tree.Tree.helper;
import static dev.teckel.internal.polars.tree.Tree.named;
import static dev.teckel.internal.polars.tree.Tree.pl;
import static dev.teckel.internal.polars.tree.Tree.when;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.plan.scalar.Composites;
import dev.teckel.internal.plan.scalar.Idiom;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.polars.tree.Dtypes;
import dev.teckel.internal.polars.tree.Tree;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Arrays, maps and structs. */
public final class PolarsNested {
  private static final Set<Op> PLAIN =
      EnumSet.of(Op.WIDEN, Op.NARROW, Op.UPPER, Op.LOWER, Op.TRIM, Op.SUBSTRING, Op.CONCAT);

  private PolarsNested() {}

  public static Tree struct(List<Tree> fields) {
    return fields.isEmpty()
        ? helper("empty_struct")
        : pl(
            "struct",
            IntStream.range(0, fields.size())
                .mapToObj(i -> fields.get(i).alias(Dtypes.field(i)))
                .toList());
  }

  static Tree field(Tree struct, int position) {
    return struct.call("struct.field", Dtypes.field(position));
  }

  static Tree array(Operands call) {
    return call.count() == 0 ? pl("lit", List.of(), call.dtype()) : call.list();
  }

  static Tree element(Tree list, Tree index) {
    return list.call("list.get", index, named("null_on_oob", true));
  }

  static Tree slice(Operands call) {
    Tree from = call.bounded(1, 1).minus(1);
    Tree count = call.bounded(2, 0).minus(from).call("clip", 0);
    return call.unlessNull(call.column(0).call("list.slice", from, count), 1, 2);
  }

  static Tree flatten(Operands call) {
    Tree lists = call.column(0);
    Tree elements =
        pl("element").call("explode", named("empty_as_null", false), named("keep_nulls", false));
    return when(lists.isPresent(), lists.call("list.eval", elements));
  }

  /** Polars has its own for distinct elements, and for the least or greatest whole number. */
  static Tree idiom(Operands call) {
    Idiom idiom = Idiom.valueOf(call.text(1).orElseThrow());
    if (idiom == Idiom.DISTINCT && TypeTrees.isFlat(Composites.elementType(call.scalar(2)))) {
      return call.get(2).call("list.unique", named("maintain_order", true));
    }
    return idiom == Idiom.REDUCED
            && call.type().isWhole()
            && List.of("min", "max").contains(call.text(3).orElseThrow())
        ? call.get(2).call("list." + call.text(3).orElseThrow())
        : call.get(0);
  }

  /** Whether a value has no position in a list, if that is what is tested for NULL. */
  static Optional<Tree> lacks(Operands isNull) {
    if (!(isNull.scalar(0) instanceof Scalar.Call position)
        || position.op() != Op.INDEX_OF
        || !TypeTrees.isFlat(position.arguments().get(1).type())) {
      return Optional.empty();
    }
    Operands call = new Operands(position, isNull.block());
    return Optional.of(call.subject().call("list.contains", call.get(1)).orElse(false).not());
  }

  static Tree series(Operands call) {
    // Counting from 0 keeps an end at the limit of a long from overflowing.
    Tree end = call.get(1).minus(call.shared(0)).plus(call.shared(2));
    return pl("int_ranges", 0, call.block().column(end), call.shared(2)).plus(call.shared(0));
  }

  /** The position of a value in a list, from 0. */
  private static Tree indexOf(Block block, Tree list, DataType element, Scalar wanted) {
    Symbol each = new Symbol(element);
    Tree hits =
        block.nested(
            "each",
            List.of(list),
            List.of(each, new Symbol(LONG)),
            Scalars.same(each, wanted),
            Dtypes.of(new ArrayType(BOOLEAN)));
    return when(hits.call("list.any"), hits.call("list.arg_max").cast(Dtypes.INT64));
  }

  static Tree indexOf(Operands call) {
    Symbol wanted = call.block().variable(call.get(1), call.type(1));
    return indexOf(call.block(), call.get(0), call.type(1), wanted).plus(1);
  }

  static Tree part(Tree map, int position) {
    return map.call("list.eval", field(pl("element"), position));
  }

  static Tree lookUp(Operands call) {
    Symbol wanted = call.block().variable(call.get(1), call.type(1));
    Tree map = call.column(0);
    return field(element(map, indexOf(call.block(), part(map, 0), call.type(1), wanted)), 1);
  }

  static Tree map(Operands call) {
    Symbol values = call.block().variable(call.column(1), call.type(1));
    Symbol key = new Symbol(((MapType) call.type()).key());
    Symbol position = new Symbol(LONG);
    Scalar entry =
        Composites.struct(
            List.of("key", "value"), List.of(key, Composites.element(values, position)));
    return call.unlessNull(
        call.block()
            .nested("each", List.of(call.get(0)), List.of(key, position), entry, call.dtype()),
        1);
  }

  static Tree transform(Operands call) {
    Scalar.Lambda lambda = (Scalar.Lambda) call.scalar(1);
    Symbol element = lambda.parameters().get(0);
    if (isPlain(lambda.body(), element)) {
      Block inner = new Block(call.block().names());
      inner.define(element, pl("element"));
      Tree body = inner.compile(lambda.body());
      if (body.stage() == 0) {
        return call.get(0).call("list.eval", body);
      }
    }
    return call.block()
        .nested("each", List.of(call.get(0)), lambda.parameters(), lambda.body(), call.dtype());
  }

  /** Whether Polars can compute it within a list: each of its parts has a value per element. */
  private static boolean isPlain(Scalar body, Symbol element) {
    if (!(body instanceof Scalar.Call call)) {
      return body.equals(element) && TypeTrees.isFlat(element.type());
    }
    List<Scalar> varying =
        call.arguments().stream()
            .filter(part -> !(part instanceof Scalar.Constant constant && constant.value() != null))
            .toList();
    return PLAIN.contains(call.op())
        && !varying.isEmpty()
        && varying.stream().allMatch(part -> isPlain(part, element));
  }

  static Tree filter(Operands call) {
    Scalar.Lambda lambda = (Scalar.Lambda) call.scalar(1);
    return call.block()
        .nested("keep", List.of(call.get(0)), lambda.parameters(), lambda.body(), call.dtype());
  }

  static Tree reduce(Operands call) {
    Scalar.Lambda lambda = (Scalar.Lambda) call.scalar(1);
    List<Tree> operands = List.of(call.column(0), call.get(2));
    return call.unlessNull(
        call.block().nested("fold", operands, lambda.parameters(), lambda.body(), call.dtype()), 0);
  }
}
