package dev.teckel.internal.parser.expr;

import static dev.teckel.model.diagnostic.Span.NONE;

import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Frame;
import dev.teckel.model.expr.IntervalValue;
import dev.teckel.model.expr.SortItem;
import dev.teckel.model.expr.WindowSpec;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes syntax trees of every kind of node, with names and values that are hard to print. */
final class RandomTrees {
  private static final List<String> NAMES =
      List.of(
          "a",
          "t",
          "x",
          "end",
          "CASE",
          "not",
          "null",
          "date",
          "order",
          "interval",
          "day",
          "filter",
          "over",
          "rows",
          "desc",
          "current",
          "a b",
          "a`b",
          "1st",
          "größe",
          "a-b");
  private static final List<DataType> TYPES =
      List.of(
          SimpleType.LONG,
          SimpleType.TIME_INTERVAL,
          SimpleType.MONTH_INTERVAL,
          SimpleType.MIXED_INTERVAL,
          new DecimalType(5, 2),
          new MapType(
              SimpleType.STRING,
              new ArrayType(
                  new StructType(List.of(new StructType.Field("a b", SimpleType.TIME))))));

  private final Random random;

  RandomTrees(long seed) {
    random = new Random(seed);
  }

  Expr tree(int depth) {
    Supplier<Expr> child = () -> tree(depth - 1 - random.nextInt(2));
    return switch (random.nextInt(depth <= 0 ? 2 : 14)) {
      case 0 -> literal();
      case 1 -> name();
      case 2 -> new Expr.Unary(any(List.of(Expr.Unary.Operator.values())), child.get(), NONE);
      case 3, 4 ->
          new Expr.Binary(
              any(List.of(Expr.Binary.Operator.values())), child.get(), child.get(), NONE);
      case 5 ->
          new Expr.Logical(any(List.of(Expr.Logical.Operator.values())), some(2, child), NONE);
      case 6 ->
          random.nextBoolean()
              ? new Expr.IsNull(child.get(), random.nextBoolean(), NONE)
              : new Expr.In(child.get(), some(1, child), random.nextBoolean(), NONE);
      case 7 -> new Expr.Between(child.get(), child.get(), child.get(), random.nextBoolean(), NONE);
      case 8 ->
          new Expr.Match(
              any(List.of(Expr.Match.Operator.values())),
              child.get(),
              child.get(),
              random.nextBoolean(),
              NONE);
      case 9 ->
          new Expr.Case(
              maybe(child),
              some(1, () -> new Expr.Case.When(child.get(), child.get())),
              maybe(child),
              NONE);
      case 10 -> new Expr.Cast(child.get(), any(TYPES), random.nextBoolean(), NONE);
      case 11 -> new Expr.Field(child.get(), any(NAMES), NONE);
      case 12 -> new Expr.Index(child.get(), child.get(), NONE);
      default -> call(child);
    };
  }

  private Expr call(Supplier<Expr> child) {
    List<Expr.Call.Argument> arguments =
        new ArrayList<>(some(1, () -> new Expr.Call.Argument(Optional.empty(), argument(child))));
    maybe(child)
        .ifPresent(value -> arguments.add(new Expr.Call.Argument(Optional.of(any(NAMES)), value)));
    Supplier<SortItem> sortItem =
        () -> new SortItem(child.get(), random.nextBoolean(), random.nextBoolean());
    Frame frame =
        new Frame(
            Frame.Unit.ROWS,
            new Frame.Bound(
                Frame.Edge.PRECEDING, Optional.of(new Expr.Literal(3L, SimpleType.INTEGER, NONE))),
            new Frame.Bound(
                any(List.of(Frame.Edge.CURRENT_ROW, Frame.Edge.UNBOUNDED_FOLLOWING)),
                Optional.empty()));
    return new Expr.Call(
        any(List.of("f", "struct", "left", "filter", "date")),
        arguments,
        random.nextBoolean(),
        some(0, sortItem),
        random.nextBoolean(),
        maybe(child),
        maybe(() -> new WindowSpec(some(0, child), some(0, sortItem), maybe(() -> frame))),
        NONE);
  }

  private Expr argument(Supplier<Expr> child) {
    return switch (random.nextInt(5)) {
      case 0 ->
          new Expr.Lambda(
              some(1, () -> any(NAMES)).stream().distinct().toList(), child.get(), NONE);
      case 1 -> new Expr.Star(some(0, () -> any(NAMES)), some(0, this::name), NONE);
      default -> child.get();
    };
  }

  private Expr.Name name() {
    return new Expr.Name(some(1, () -> any(NAMES)), NONE);
  }

  private Expr literal() {
    Instant instant = Instant.EPOCH.plus(random.nextLong() >> 12, ChronoUnit.MICROS);
    return switch (random.nextInt(12)) {
      case 0 -> new Expr.Literal(null, SimpleType.NULL, NONE);
      case 1 -> new Expr.Literal(random.nextBoolean(), SimpleType.BOOLEAN, NONE);
      case 2 -> new Expr.Literal((long) random.nextInt(), SimpleType.INTEGER, NONE);
      case 3 ->
          new Expr.Literal(any(List.of(Long.MIN_VALUE, Long.MAX_VALUE)), SimpleType.LONG, NONE);
      case 4 ->
          new Expr.Literal(
              BigDecimal.valueOf(random.nextInt(), random.nextInt(21) - 10),
              SimpleType.DOUBLE,
              NONE);
      case 5 ->
          new Expr.Literal(any(List.of("", "it's", "\\", "a\nb", "`")), SimpleType.STRING, NONE);
      case 6 -> new Expr.Literal("00FF", SimpleType.BINARY, NONE);
      case 7 ->
          new Expr.Literal(LocalDate.ofInstant(instant, ZoneOffset.UTC), SimpleType.DATE, NONE);
      case 8 -> new Expr.Literal(instant, SimpleType.TIMESTAMP, NONE);
      case 9 ->
          new Expr.Literal(
              LocalDateTime.ofInstant(instant, ZoneOffset.UTC), SimpleType.TIMESTAMP_NTZ, NONE);
      case 10 ->
          new Expr.Literal(
              new IntervalValue(random.nextInt(), random.nextInt() / 64, random.nextLong() / 2),
              SimpleType.MIXED_INTERVAL,
              NONE);
      default ->
          new Expr.Literal(
              new IntervalValue(0, random.nextInt(3), 0),
              any(List.of(SimpleType.DAY_INTERVAL, SimpleType.TIME_INTERVAL)),
              NONE);
    };
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private <T> List<T> some(int least, Supplier<T> item) {
    return Stream.generate(item).limit((long) least + random.nextInt(2)).toList();
  }

  private <T> Optional<T> maybe(Supplier<T> item) {
    return random.nextBoolean() ? Optional.of(item.get()) : Optional.empty();
  }
}
