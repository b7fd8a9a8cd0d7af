package dev.teckel.internal.polars.scalar;

import static dev.teckel.internal.polars.tree.Tree.lit;
import static dev.teckel.internal.polars.tree.Tree.pl;

import dev.teckel.internal.plan.emulate.RustPatterns;
import dev.teckel.internal.polars.tree.Tree;
import dev.teckel.model.type.StructType;
import java.util.stream.IntStream;

/** Operations with a constant regular expression. */
final class PolarsPatterns {
  private PolarsPatterns() {}

  static String of(Operands call) {
    return RustPatterns.of(call.text(1).orElseThrow());
  }

  /** Polars 2.1 takes a pattern without special characters, and its replacement, literally. */
  static Tree replace(Operands call) {
    return call.get(0)
        .call(
            "str.replace_all",
            "(?:)" + of(call),
            RustPatterns.replacement(call.text(2).orElseThrow()));
  }

  static Tree extract(Operands call) {
    Tree group = call.shared(0).call("str.extract", of(call), call.constant(2));
    return call.unlessNull(group.orElse(lit("")), 0);
  }

  static Tree groups(Operands call) {
    Tree groups = call.block().column(call.shared(0).call("str.extract_groups", of(call)));
    return call.unlessNull(
        PolarsNested.struct(
            IntStream.range(0, ((StructType) call.type()).fields().size())
                .mapToObj(i -> groups.call("struct.field", Integer.toString(i + 1)).orElse(lit("")))
                .toList()),
        0);
  }

  /** The pattern must match a piece by itself just as it does in its place. */
  static Tree extractAll(Operands call) {
    return call.get(0)
        .call("str.extract_all", of(call))
        .call("list.eval", pl("element").call("str.extract", of(call), 1));
  }
}
