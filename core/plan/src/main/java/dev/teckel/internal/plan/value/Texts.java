package dev.teckel.internal.plan.value;

import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Composites.field;
import static dev.teckel.internal.plan.scalar.Composites.fields;
import static dev.teckel.internal.plan.scalar.Composites.join;
import static dev.teckel.internal.plan.scalar.Composites.struct;
import static dev.teckel.internal.plan.scalar.Composites.structFrom;
import static dev.teckel.internal.plan.scalar.Composites.transform;
import static dev.teckel.internal.plan.scalar.Scalars.abs;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.concat;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.greatest;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.length;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.minus;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.quotient;
import static dev.teckel.internal.plan.scalar.Scalars.remainder;
import static dev.teckel.internal.plan.scalar.Scalars.retype;
import static dev.teckel.internal.plan.scalar.Scalars.substring;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.DAY_INTERVAL;
import static dev.teckel.model.type.SimpleType.MIXED_INTERVAL;
import static dev.teckel.model.type.SimpleType.MONTH_INTERVAL;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.TIME;
import static dev.teckel.model.type.SimpleType.TIME_INTERVAL;
import static dev.teckel.model.type.SimpleType.VARIANT;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.plan.scalar.Composites;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The text of a value, as Spark's cast to string gives it. */
public final class Texts {
  private Texts() {}

  public static Scalar of(Scalar value) {
    DataType type = value.type();
    if (type == STRING || type == VARIANT || type == SimpleType.NULL) {
      return retype(value, STRING);
    }
    if (type == BOOLEAN || type == DATE || (type.isNumeric() && !type.isFloating())) {
      return op(Op.FORMAT, STRING, value);
    }
    return let(value, Texts::composed);
  }

  private static Scalar composed(Scalar value) {
    DataType type = value.type();
    if (type.isFloating()) {
      return ifElse(
          op(Op.IS_NAN, BOOLEAN, value),
          text("NaN"),
          ifElse(
              equal(value, new Scalar.Constant(Double.POSITIVE_INFINITY, type)),
              text("Infinity"),
              ifElse(
                  equal(value, new Scalar.Constant(Double.NEGATIVE_INFINITY, type)),
                  text("-Infinity"),
                  op(Op.FORMAT, STRING, value))));
    }
    if (type == BINARY) {
      return coalesce(utf8(value), concat(text("X'"), op(Op.HEX, STRING, value), text("'")));
    }
    if (type == TIME) {
      return clock(Times.micros(value));
    }
    if (type.isDateOrTimestamp()) {
      return concat(of(Times.date(value)), text(" "), clock(Times.timeOfDay(value)));
    }
    if (type instanceof ArrayType) {
      return list("[", transform(value, (element, position) -> orNull(element)), "]");
    }
    if (type instanceof MapType) {
      return list(
          "{", Maps.each(value, (key, entry) -> concat(of(key), text(" -> "), orNull(entry))), "}");
    }
    if (type instanceof StructType) {
      return when(
          isNotNull(value),
          list("{", array(STRING, fields(value).stream().map(Texts::orNull).toList()), "}"));
    }
    return interval(value);
  }

  static Scalar utf8(Scalar binary) {
    return op(Op.UTF8_DECODE, STRING, binary);
  }

  /** The text of a value, or {@code null} spelled out. */
  public static Scalar orNull(Scalar value) {
    return coalesce(of(value), text("null"));
  }

  /** The values that are not NULL in one text. */
  public static Scalar joined(List<Scalar> values, String separator) {
    return Composites.join(
        Composites.array(STRING, values.stream().map(Texts::of).toList()), text(separator));
  }

  /**
   * The same value with every interval in it as its text, since files have no common form for one.
   */
  public static Scalar withoutIntervals(Scalar value) {
    return written(value, DataType::isInterval, Texts::of);
  }

  /** The same value with every part of some types as the text that {@code write} gives. */
  public static Scalar written(
      Scalar value, Predicate<DataType> types, UnaryOperator<Scalar> write) {
    DataType type = value.type();
    if (!TypeTrees.holds(type, types)) {
      return value;
    }
    UnaryOperator<Scalar> part = inner -> written(inner, types, write);
    if (type instanceof ArrayType) {
      return transform(value, (element, position) -> part.apply(element));
    }
    if (type instanceof MapType) {
      return let(value, map -> Maps.of(part.apply(Maps.keys(map)), part.apply(Maps.values(map))));
    }
    if (type instanceof StructType struct) {
      return structFrom(value, struct, (v, i) -> part.apply(field(v, i)));
    }
    return write.apply(value);
  }

  /** A number that is not negative, with zeros before it up to a width. */
  static Scalar padded(Scalar number, int width) {
    if (width == 1) {
      return of(number);
    }
    return let(
        of(number),
        digits ->
            concat(
                op(
                    Op.REPEAT,
                    STRING,
                    text("0"),
                    greatest(minus(whole(width), length(digits)), whole(0))),
                digits));
  }

  /**
   * As {@link #padded}, for a number that is known to fit the width. It is used once, and nothing
   * is counted.
   */
  static Scalar digits(Scalar number, int width) {
    if (width == 1) {
      return of(number);
    }
    return substring(of(plus(number, (long) Math.pow(10, width))), whole(2), whole(width));
  }

  private static Scalar list(String open, Scalar items, String close) {
    return concat(text(open), join(items, text(", ")), text(close));
  }

  private static Scalar clock(Scalar timeOfDay) {
    return let(
        timeOfDay,
        micros -> {
          Scalar fraction =
              op(Op.TRIM_END, STRING, digits(remainder(micros, Times.SECOND), 6), text("0"));
          return concat(
              digits(quotient(micros, Times.HOUR), 2),
              text(":"),
              digits(remainder(quotient(micros, Times.MINUTE), 60), 2),
              text(":"),
              digits(remainder(quotient(micros, Times.SECOND), 60), 2),
              ifElse(
                  equal(remainder(micros, Times.SECOND), whole(0)),
                  text(""),
                  concat(text("."), fraction)));
        });
  }

  private static Scalar interval(Scalar value) {
    DataType type = value.type();
    if (type == MIXED_INTERVAL) {
      return concat(
          of(Intervals.fromCount(Intervals.months(value), MONTH_INTERVAL)),
          text(" + "),
          of(Intervals.fromCount(Intervals.micros(value), TIME_INTERVAL)));
    }
    Scalar count = abs(Intervals.count(value));
    Scalar start =
        ifElse(less(Intervals.count(value), whole(0)), text("INTERVAL '-"), text("INTERVAL '"));
    if (type == MONTH_INTERVAL) {
      return concat(
          start,
          of(quotient(count, 12)),
          text("-"),
          of(remainder(count, 12)),
          text("' YEAR TO MONTH"));
    }
    Scalar days = of(quotient(count, Times.DAY));
    return type == DAY_INTERVAL
        ? concat(start, days, text("' DAY"))
        : concat(
            start, days, text(" "), clock(remainder(count, Times.DAY)), text("' DAY TO SECOND"));
  }
}
