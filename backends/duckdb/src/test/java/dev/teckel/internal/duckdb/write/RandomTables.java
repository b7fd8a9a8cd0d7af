package dev.teckel.internal.duckdb.write;

import dev.teckel.internal.duckdb.engine.SqlQuoting;
import dev.teckel.internal.duckdb.sql.PhysicalTypes;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes awkward types and values, the values as SQL. */
final class RandomTables {
  private static final List<String> PIECES =
      List.of(
          "a",
          "B",
          "0",
          "007",
          " ",
          ",",
          ";",
          "\t",
          "|",
          "\"",
          "\"\"",
          "'",
          "\\",
          "\\\"",
          "\n",
          "\r\n",
          "\r",
          "#",
          "NA",
          "null",
          "é",
          "😀",
          "{",
          "]",
          "%2F",
          "=",
          "/",
          "1.50",
          "2024-03-01");
  private static final List<String> NAMES =
      List.of(
          "id", "Order Date", "a,b", "say \"x\"", "é", "a.b", "c1", "select", "x'y", "a;b", "#");
  private static final List<DataType> SCALARS =
      List.of(
          SimpleType.BOOLEAN,
          SimpleType.BYTE,
          SimpleType.SHORT,
          SimpleType.INTEGER,
          SimpleType.LONG,
          SimpleType.FLOAT,
          SimpleType.DOUBLE,
          SimpleType.STRING,
          SimpleType.STRING,
          SimpleType.STRING,
          SimpleType.STRING,
          SimpleType.BINARY,
          SimpleType.DATE,
          SimpleType.TIME,
          SimpleType.TIMESTAMP,
          SimpleType.TIMESTAMP_NTZ,
          new DecimalType(10, 2),
          new DecimalType(3, 3),
          new DecimalType(38, 9));

  private final Random random;

  RandomTables(Random random) {
    this.random = random;
  }

  /** Two to five fields, whose types nest to the given depth at most. */
  StructType struct(int depth) {
    List<String> names = new ArrayList<>(NAMES);
    Collections.shuffle(names, random);
    return new StructType(
        names.stream()
            .limit(2 + random.nextInt(4))
            .map(name -> new StructType.Field(name, type(depth)))
            .toList());
  }

  private DataType type(int depth) {
    return switch (depth == 0 ? -1 : random.nextInt(8)) {
      case 0 -> new ArrayType(type(depth - 1));
      case 1 -> new MapType(SimpleType.STRING, type(depth - 1));
      case 2 -> struct(depth - 1);
      default -> pick(SCALARS);
    };
  }

  /** A query of one to twelve rows, with the columns {@code c0} to {@code cN}. */
  String rows(StructType schema) {
    String names =
        IntStream.range(0, schema.fields().size())
            .mapToObj(i -> "c" + i)
            .collect(Collectors.joining(", "));
    return "SELECT * FROM (VALUES "
        + several(1 + random.nextInt(12), i -> "(" + fields(schema) + ")")
        + ") AS t("
        + names
        + ")";
  }

  private String fields(StructType struct) {
    return several(struct.fields().size(), i -> value(struct.fields().get(i).type()));
  }

  private String value(DataType type) {
    return "CAST("
        + (random.nextInt(6) == 0 ? "NULL" : literal(type))
        + " AS "
        + PhysicalTypes.of(type)
        + ")";
  }

  private String literal(DataType type) {
    if (type instanceof ArrayType array) {
      return "[" + several(random.nextInt(3), i -> value(array.element())) + "]";
    }
    if (type instanceof MapType map) {
      return "map{"
          + several(
              random.nextInt(3),
              i -> SqlQuoting.string(text() + "-" + i) + ": " + value(map.value()))
          + "}";
    }
    if (type instanceof StructType struct) {
      return "row(" + fields(struct) + ")";
    }
    if (type instanceof DecimalType decimal) {
      BigInteger digits = new BigInteger(130, random).mod(BigInteger.TEN.pow(decimal.precision()));
      return SqlQuoting.string(
          new BigDecimal(random.nextBoolean() ? digits : digits.negate(), decimal.scale())
              .toPlainString());
    }
    return SqlQuoting.string(scalar((SimpleType) type));
  }

  private String scalar(SimpleType type) {
    LocalDate day = LocalDate.ofEpochDay(random.nextInt(-719_162, 2_932_896));
    String time =
        DateTimeFormatter.ISO_LOCAL_TIME.format(
            LocalTime.ofSecondOfDay(random.nextInt(86_400))
                .withNano(pick(List.of(0, 250_000_000, 123_456_000))));
    return switch (type) {
      case BOOLEAN -> Boolean.toString(random.nextBoolean());
      case BYTE -> Byte.toString((byte) random.nextInt());
      case SHORT -> Short.toString((short) random.nextInt());
      case INTEGER -> Integer.toString(random.nextInt());
      case LONG ->
          Long.toString(pick(List.of(random.nextLong(), Long.MIN_VALUE, Long.MAX_VALUE, 0L)));
      case FLOAT ->
          Float.toString(
              pick(
                  List.of(
                      Float.intBitsToFloat(random.nextInt()),
                      random.nextFloat(),
                      Float.NaN,
                      Float.NEGATIVE_INFINITY)));
      case DOUBLE ->
          Double.toString(
              pick(
                  List.of(
                      Double.longBitsToDouble(random.nextLong()),
                      random.nextDouble(),
                      5.0,
                      Double.NaN,
                      Double.POSITIVE_INFINITY)));
      case BINARY -> pick(List.of("", "abc", "\\x00\\xFF,\\x22"));
      case DATE -> day.toString();
      case TIME -> time;
      case TIMESTAMP, TIMESTAMP_NTZ -> day + " " + time;
      default -> text();
    };
  }

  private String text() {
    return IntStream.range(0, random.nextInt(4))
        .mapToObj(i -> pick(PIECES))
        .collect(Collectors.joining());
  }

  private static String several(int count, IntFunction<String> item) {
    return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(", "));
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
