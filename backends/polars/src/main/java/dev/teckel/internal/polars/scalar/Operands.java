package dev.teckel.internal.polars.scalar;

import static dev.teckel.internal.polars.tree.Tree.pl;
import static dev.teckel.internal.polars.tree.Tree.when;

import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.polars.tree.Dtypes;
import dev.teckel.internal.polars.tree.Tree;
import dev.teckel.model.type.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** A call, whose arguments are translated when they are first asked for. */
final class Operands {
  private final Scalar.Call call;
  private final Block block;
  private final Map<Integer, Tree> translated = new HashMap<>();

  Operands(Scalar.Call call, Block block) {
    this.call = call;
    this.block = block;
  }

  Op op() {
    return call.op();
  }

  Block block() {
    return block;
  }

  DataType type() {
    return call.type();
  }

  Tree dtype() {
    return Dtypes.of(call.type());
  }

  int count() {
    return call.arguments().size();
  }

  Scalar scalar(int index) {
    return call.arguments().get(index);
  }

  DataType type(int index) {
    return scalar(index).type();
  }

  /** An argument that is written once. */
  Tree get(int index) {
    return translated.computeIfAbsent(index, unused -> block.compile(scalar(index)));
  }

  /** An argument that may be written several times. */
  Tree shared(int index) {
    Tree value = block.share(get(index));
    translated.put(index, value);
    return value;
  }

  /** An argument as a column, for a function that does not broadcast a constant. */
  Tree column(int index) {
    Tree value = block.column(get(index));
    translated.put(index, value);
    return value;
  }

  /** The first argument, as a column if the others may differ from row to row. */
  Tree subject() {
    return call.arguments().stream().skip(1).allMatch(Scalar.Constant.class::isInstance)
        ? get(0)
        : column(0);
  }

  List<Tree> all() {
    return IntStream.range(0, count()).mapToObj(this::get).toList();
  }

  /** The arguments as a list. */
  Tree list() {
    return pl("list", all());
  }

  Optional<String> text(int index) {
    return ScalarFacts.textConstant(scalar(index));
  }

  int constant(int index) {
    return Math.toIntExact(ScalarFacts.wholeConstant(scalar(index)).orElseThrow());
  }

  /** An argument that counts or points, within the range that Polars takes. */
  Tree bounded(int index, long least) {
    OptionalLong constant = ScalarFacts.wholeConstant(scalar(index));
    return constant.isPresent()
        ? Literals.whole(Math.max(least, Math.min(constant.getAsLong(), Integer.MAX_VALUE)))
        : shared(index).call("clip", least, Integer.MAX_VALUE);
  }

  /** The result, but NULL where one of these arguments is, which Polars takes for a default. */
  Tree unlessNull(Tree result, int... indexes) {
    List<Tree> present =
        IntStream.of(indexes)
            .filter(index -> !Scalars.isNull(scalar(index)).equals(Scalars.FALSE))
            .mapToObj(index -> shared(index).isPresent())
            .toList();
    return present.isEmpty() ? result : when(pl("all_horizontal", present), result);
  }
}
