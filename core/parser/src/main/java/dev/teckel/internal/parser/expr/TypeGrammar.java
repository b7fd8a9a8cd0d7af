package dev.teckel.internal.parser.expr;

import static java.util.Map.entry;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.common.Names;
import dev.teckel.internal.parser.lex.Token;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Type names, on their own or in a {@code CAST}. */
final class TypeGrammar {
  private static final int MOST_TIME_DIGITS = 9;
  private static final Map<String, SimpleType> SIMPLE =
      Map.ofEntries(
          entry("string", SimpleType.STRING),
          entry("boolean", SimpleType.BOOLEAN),
          entry("byte", SimpleType.BYTE),
          entry("tinyint", SimpleType.BYTE),
          entry("short", SimpleType.SHORT),
          entry("smallint", SimpleType.SHORT),
          entry("integer", SimpleType.INTEGER),
          entry("int", SimpleType.INTEGER),
          entry("long", SimpleType.LONG),
          entry("bigint", SimpleType.LONG),
          entry("float", SimpleType.FLOAT),
          entry("real", SimpleType.FLOAT),
          entry("double", SimpleType.DOUBLE),
          entry("date", SimpleType.DATE),
          entry("timestamp", SimpleType.TIMESTAMP),
          entry("timestamp_ltz", SimpleType.TIMESTAMP),
          entry("timestamp_ntz", SimpleType.TIMESTAMP_NTZ),
          entry("binary", SimpleType.BINARY),
          entry("variant", SimpleType.VARIANT));
  private static final List<String> PARAMETERIZED =
      List.of("decimal", "char", "varchar", "time", "array", "map", "struct", "interval");
  private static final List<String> MONTH_FIELDS = List.of("year", "month");
  private static final List<String> TIME_FIELDS = List.of("day", "hour", "minute", "second");

  private final Tokens tokens;
  private int nesting;

  TypeGrammar(Tokens tokens) {
    this.tokens = tokens;
  }

  DataType type() {
    if (tokens.peek().kind() != Token.Kind.WORD) {
      throw tokens.expected("a type");
    }
    Token name = tokens.next();
    if (++nesting > Limits.VALUE_NESTING) {
      throw tokens.error(
          ErrorCode.LIMIT,
          "has a type more than " + Limits.VALUE_NESTING + " levels deep",
          tokens.span(name));
    }
    DataType type =
        switch (name.key()) {
          case "decimal", "dec", "numeric" -> decimal();
          case "char", "varchar" -> sized(SimpleType.STRING, "a length", 1, Integer.MAX_VALUE);
          case "time" -> sized(SimpleType.TIME, "a precision", 0, MOST_TIME_DIGITS);
          case "array" -> bracketed(() -> new ArrayType(type()));
          case "map" -> bracketed(this::map);
          case "struct" -> bracketed(this::fields);
          case "interval" -> interval();
          case "double" -> {
            tokens.acceptExtension("PRECISION");
            yield SimpleType.DOUBLE;
          }
          case "timestamp" -> timestamp();
          default -> simple(name);
        };
    nesting--;
    return type;
  }

  StructType fields() {
    Set<String> names = new HashSet<>();
    return new StructType(
        tokens.list(
            () -> {
              Token first = tokens.peek();
              String name = tokens.name("a name");
              if (!names.add(name)) {
                throw tokens.error(
                    ErrorCode.DUPLICATE_COLUMN,
                    "declares " + tokens.quoteFrom(first.start()) + " twice",
                    tokens.span(first));
              }
              tokens.accept(":");
              return new StructType.Field(name, type());
            }));
  }

  private DataType simple(Token name) {
    SimpleType type = SIMPLE.get(name.key());
    if (type != null) {
      return type;
    }
    Diagnostic unknown =
        tokens
            .malformed(tokens.quoteFrom(name.start()) + " is not a type", tokens.span(name))
            .withHelp(
                "the usual types are string, boolean, integer, long, double, decimal(p,s), date and timestamp");
    throw TeckelException.invalid(
        Names.suggest(
            unknown,
            name.text(),
            Stream.concat(SIMPLE.keySet().stream(), PARAMETERIZED.stream()).sorted().toList()));
  }

  private DataType timestamp() {
    return tokens.acceptExtension("WITH", "TIME", "ZONE")
            || !tokens.acceptExtension("WITHOUT", "TIME", "ZONE")
        ? SimpleType.TIMESTAMP
        : SimpleType.TIMESTAMP_NTZ;
  }

  /** What is left out is as in Spark: {@code decimal} is {@code decimal(10,0)}. */
  private DataType decimal() {
    if (!tokens.accept("(")) {
      return new DecimalType(10, 0);
    }
    int precision = number("a precision", 1, DecimalType.MAX_PRECISION);
    int scale = tokens.accept(",") ? number("a scale", 0, precision) : 0;
    tokens.expect(")");
    return new DecimalType(precision, scale);
  }

  private DataType sized(SimpleType type, String what, int least, int most) {
    if (tokens.accept("(")) {
      number(what, least, most);
      tokens.expect(")");
    }
    return type;
  }

  private int number(String what, int least, int most) {
    return (int) tokens.whole(least, most, what + " from " + least + " to " + most);
  }

  private DataType bracketed(Supplier<DataType> content) {
    tokens.expect("<");
    DataType type = content.get();
    tokens.expect(">");
    return type;
  }

  private DataType map() {
    DataType key = type();
    tokens.expect(",");
    return new MapType(key, type());
  }

  private DataType interval() {
    if (qualifier(MONTH_FIELDS)) {
      return SimpleType.MONTH_INTERVAL;
    }
    return qualifier(TIME_FIELDS) ? SimpleType.TIME_INTERVAL : SimpleType.MIXED_INTERVAL;
  }

  /** Passes over {@code day} or {@code day to hour}, if the first is one of the given fields. */
  private boolean qualifier(List<String> fields) {
    int first = fields.indexOf(tokens.peek().key());
    if (first < 0) {
      return false;
    }
    tokens.next();
    if (tokens.accept("TO")) {
      if (fields.indexOf(tokens.peek().key()) <= first) {
        throw tokens.expected("a smaller unit");
      }
      tokens.next();
    }
    return true;
  }
}
