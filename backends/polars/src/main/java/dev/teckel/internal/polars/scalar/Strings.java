package dev.teckel.internal.polars.scalar;

import static dev.teckel.internal.polars.tree.Tree.lit;
import static dev.teckel.internal.polars.tree.Tree.named;
import static dev.teckel.internal.polars.tree.Tree.pl;
import static dev.teckel.internal.polars.tree.Tree.when;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.TIME;

import dev.teckel.internal.polars.tree.Dtypes;
import dev.teckel.internal.polars.tree.Tree;
import dev.teckel.model.type.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Strings, and values read from them. */
final class Strings {
  private static final Tree.Named LENIENT = named("strict", false);
  private static final Tree.Named UNCACHED = named("cache", false);
  private static final Tree.Named LITERAL = named("literal", true);

  private Strings() {}

  /** A timestamp or time must have its seconds, and no zone. */
  static Tree parse(Operands call) {
    DataType type = call.type();
    if (type == BOOLEAN) {
      Tree word = call.block().column(call.get(0).call("str.to_lowercase"));
      return when(word.call("eq", "true"), lit(true), when(word.call("eq", "false"), lit(false)));
    }
    if (type == DATE) {
      return call.get(0).call("str.to_date", "%Y-%m-%d", LENIENT, UNCACHED);
    }
    if (type == TIME) {
      return call.get(0)
          .call("str.head", "00:00:00.000000".length())
          .call("str.to_time", "%H:%M:%S%.f", LENIENT, UNCACHED);
    }
    if (type.isDateOrTimestamp()) {
      return call.get(0)
          .call("str.replace", "T", " ", LITERAL)
          .call(
              "str.to_datetime",
              "%Y-%m-%d %H:%M:%S%.f",
              named("time_unit", "us"),
              LENIENT,
              UNCACHED)
          .call("to_physical")
          .cast(call.dtype());
    }
    return call.get(0).tryCast(call.dtype());
  }

  static Tree trim(Operands call, String method) {
    Tree characters = call.shared(1);
    return call.unlessNull(call.subject().call(method, characters), 1);
  }

  static Tree substring(Operands call) {
    Tree from = call.bounded(1, 1).minus(1);
    return call.unlessNull(call.subject().call("str.slice", from, call.bounded(2, 0)), 1, 2);
  }

  /** Polars finds an empty text between all characters. */
  static Tree replace(Operands call) {
    if (call.text(1).filter(old -> !old.isEmpty()).isPresent() && call.text(2).isPresent()) {
      return call.get(0).call("str.replace_all", call.get(1), call.get(2), LITERAL);
    }
    Tree value = call.column(0);
    Tree old = call.shared(1);
    Tree replaced = value.call("str.split", old).call("list.join", call.shared(2));
    return call.unlessNull(when(old.call("eq", ""), value, replaced), 2);
  }

  static Tree translate(Operands call) {
    int[] from = call.text(1).orElseThrow().codePoints().toArray();
    int[] to = call.text(2).orElseThrow().codePoints().toArray();
    Map<String, String> pairs = new LinkedHashMap<>();
    for (int i = 0; i < from.length; i++) {
      pairs.putIfAbsent(
          Character.toString(from[i]), i < to.length ? Character.toString(to[i]) : "");
    }
    return pairs.isEmpty()
        ? call.get(0)
        : call.get(0)
            .call("str.replace_many", List.copyOf(pairs.keySet()), List.copyOf(pairs.values()));
  }

  static Tree repeat(Operands call) {
    Tree value = call.column(0);
    Tree times = when(value.call("ne", ""), call.bounded(1, 0), lit(0));
    return call.unlessNull(value.call("repeat_by", times).call("list.join", ""), 0, 1);
  }

  /** Polars reverses by grapheme, and we by code point. */
  static Tree reverse(Operands call) {
    return call.get(0).call("str.extract_all", "(?s).").call("list.reverse").call("list.join", "");
  }

  /** Polars finds a byte, and we a code point. */
  static Tree position(Operands call) {
    Tree wanted = call.shared(1);
    Tree value = call.column(0);
    Tree before = value.call("str.splitn", wanted, 2).call("struct.field", "field_0");
    Tree position =
        when(wanted.call("eq", ""), lit(1), before.call("str.len_chars").plus(1))
            .cast(call.dtype());
    return position.times(value.call("str.contains", wanted, LITERAL).cast(call.dtype()));
  }

  /** Each byte of UTF-8 after the first holds six bits. */
  static Tree codePoint(Operands call) {
    Block block = call.block();
    Tree first = block.column(call.get(0).call("str.head", 1).cast(Dtypes.of(BINARY)));
    Tree bytes =
        block.column(
            first.call("bin.encode", "hex").call("str.to_integer", named("base", 16), LENIENT));
    Tree point = bytes.call("and_", 0x3F);
    for (int i = 1; i < 4; i++) {
      Tree bits = bytes.call("floordiv", 1 << (8 * i)).call("and_", 0x3F);
      point = point.plus(bits.times(1 << (6 * i)));
    }
    Tree size = first.call("bin.size");
    Tree mask = when(size.call("eq", 3), lit(0xFFFF), lit(0x1FFFFF));
    return when(size.call("eq", 1), bytes, point.call("and_", mask)).cast(call.dtype());
  }

  static Tree hex(Operands call) {
    if (call.type(0) == BINARY) {
      return call.get(0).call("bin.encode", "hex").call("str.to_uppercase");
    }
    Tree value = call.column(0);
    Tree alphabet = call.block().column(lit("0123456789ABCDEF"));
    List<Tree> digits = new ArrayList<>();
    for (int shift = Long.SIZE - 4; shift >= 0; shift -= 4) {
      digits.add(
          alphabet.call("str.slice", value.call("floordiv", 1L << shift).call("mod", 16), 1));
    }
    Tree padded = pl("concat_str", digits);
    return call.unlessNull(
        padded.call("str.strip_chars_start", "0").call("str.pad_start", 1, "0"), 0);
  }
}
