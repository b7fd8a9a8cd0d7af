package dev.teckel.internal.plan.function.extension;

import static dev.teckel.internal.plan.function.Definition.scalar;
import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Composites.structFrom;
import static dev.teckel.internal.plan.scalar.Scalars.concat;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.letAll;
import static dev.teckel.internal.plan.scalar.Scalars.matches;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.replaceMatches;
import static dev.teckel.internal.plan.scalar.Scalars.startsWith;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.INTEGER;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.common.Widening;
import dev.teckel.internal.parser.expr.TypeParser;
import dev.teckel.internal.plan.function.Definition;
import dev.teckel.internal.plan.function.Invocation;
import dev.teckel.internal.plan.host.LibraryFunction;
import dev.teckel.internal.plan.host.NumberPicture;
import dev.teckel.internal.plan.scalar.Idiom;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.internal.plan.value.Constants;
import dev.teckel.internal.plan.value.Texts;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.List;

/** Numbers and records to and from text of a given form. */
public final class FormatFunctions {
  private static final int LARGEST_SCALE = 340;
  private static final String CSV_FIELD =
      "(?:\"[^\"\\\\]*(?:\\\\(?s:.)[^\"\\\\]*)*\"|[^\",][^,]*|),";

  public static final List<Definition> ALL =
      List.of(
          scalar(
              "format_number(expr, scale)",
              "string",
              "Writes a number with commas between thousands, rounding half to even. The scale may be a pattern of Java's `DecimalFormat`.",
              FormatFunctions::grouped),
          scalar(
              "format_string|printf(format, expr...?)",
              "string",
              "Fills a literal format of Java's `Formatter` with strings, booleans, integers, longs and doubles.",
              FormatFunctions::filled),
          scalar(
              "to_char|to_varchar(expr, format)",
              "string",
              "Writes a date or timestamp as `date_format` does, or an exact number by a number format.",
              FormatFunctions::written),
          scalar(
              "to_number(str, format)",
              "decimal",
              "Reads a number by a format of `0`, `9`, `,` or `G`, `.` or `D`, a leading `$`, and `S` or `MI` at one end.",
              FormatFunctions::read),
          GuardFunctions.tried("to_number", "str, format", "decimal"),
          scalar(
              "from_csv(str, schema)",
              "struct",
              "Reads one line with commas by a schema such as `'id long, name string'`. What does not fit is NULL. A backslash escapes a quote, and a stray quote fails the run.",
              FormatFunctions::fromCsv));

  private FormatFunctions() {}

  private static Scalar grouped(Invocation call) {
    String pattern = call.value(1).type() == STRING ? call.constantText(1) : "";
    if (call.value(1).type() != STRING) {
      long scale = call.constantCount(1, 0, 0);
      if (scale > LARGEST_SCALE) {
        throw call.needs(1, "a scale of at most " + LARGEST_SCALE);
      }
      pattern = "#,##0" + (scale == 0 ? "" : "." + "0".repeat((int) scale));
    }
    Scalar number = call.numeric(0).type().isFloating() ? call.asDouble(0) : call.numeric(0);
    String type = number.type() == DOUBLE ? "double" : Widening.asDecimal(number.type()).toString();
    if (pattern.isEmpty()
        || LibraryFunction.FORMAT_NUMBER.apply(List.of("0", pattern, type)).isEmpty()) {
      throw call.needs(1, "a scale, or a pattern such as '#,##0.00'");
    }
    Scalar format = text(pattern);
    return let(
        number,
        value -> {
          Scalar written = LibraryFunction.FORMAT_NUMBER.of(Texts.of(value), format, text(type));
          return call.value(1).type() == STRING
              ? written
              : Idiom.WRITE_GROUPED.of(written, value, whole(call.constantCount(1, 0, 0)));
        });
  }

  private static Scalar filled(Invocation call) {
    List<String> sample = new ArrayList<>(List.of(call.constantText(0)));
    for (int i = 1; i < call.size(); i++) {
      DataType type = call.value(i).type();
      if (!List.of(STRING, BOOLEAN, INTEGER, LONG, DOUBLE).contains(type)) {
        throw call.needs(i, "a string, boolean, integer, long or double; cast it to one");
      }
      sample.addAll(List.of(type.toString(), "=1"));
    }
    if (LibraryFunction.FORMAT_STRING.apply(sample).isEmpty()) {
      throw call.needs(
          0,
          "a format that suits the values, such as %s for any, %d for a whole number and %.2f for a double");
    }
    return letAll(
        call.from(0, i -> i == 0 ? text(call.constantText(0)) : call.value(i)),
        values -> {
          List<Scalar> typed = new ArrayList<>(values.subList(0, 1));
          values.stream().skip(1).forEach(value -> typed.addAll(LibraryFunction.typed(value)));
          return Idiom.FILLED.of(
              LibraryFunction.FORMAT_STRING.of(typed), values.toArray(Scalar[]::new));
        });
  }

  private static NumberPicture picture(Invocation call) {
    return NumberPicture.parse(call.constantText(1))
        .orElseThrow(
            () -> call.needs(1, "a number format such as 'S$999,990.00'; `PR` is not supported"));
  }

  private static Scalar written(Invocation call) {
    if (call.value(0).type().isDateOrTimestamp()) {
      return call.delegate("date_format");
    }
    Scalar number = Constants.asDecimal(call.numeric(0));
    if (number.type().isFloating()) {
      throw call.needs(
          0, "a date, a timestamp, a whole number or a decimal; cast a double to a decimal");
    }
    return LibraryFunction.TO_CHAR.of(
        Texts.of(number),
        text(picture(call).format()),
        text(Widening.asDecimal(number.type()).toString()));
  }

  private static Scalar read(Invocation call) {
    NumberPicture picture = picture(call);
    return Casts.orFail(
        call.string(0),
        string ->
            Idiom.READ_NUMBER.of(
                op(
                    Op.PARSE,
                    picture.type(),
                    LibraryFunction.TO_NUMBER.of(string, text(picture.format()))),
                string,
                text(picture.format())),
        call.rejects(
            "which does not match `" + picture.format() + "`",
            "correct the format, or use try_to_number to get NULL for such values"));
  }

  private static Scalar fromCsv(Invocation call) {
    StructType schema = TypeParser.schema(call.constantText(1), call.at(1));
    if (TypeTrees.parts(schema).stream().anyMatch(TypeTrees::isNested)) {
      throw call.needs(1, "a schema without arrays, maps or structs");
    }
    Scalar split =
        Casts.orFail(
            call.string(0),
            line ->
                let(
                    concat(line, text(",")),
                    ended ->
                        when(
                            equal(replaceMatches(ended, CSV_FIELD, ""), text("")),
                            op(
                                Op.REGEX_EXTRACT_ALL,
                                new ArrayType(STRING),
                                ended,
                                text("(" + CSV_FIELD + ")")))),
            call.rejects(
                "which has a stray quote",
                "within quotes, write \\\" for a quote and \\\\ for a backslash"));
    return structFrom(
        split,
        schema,
        (cells, i) -> cell(call, element(cells, whole(i + 1L)), schema.fields().get(i).type()));
  }

  /** A field that still has its quotes and its comma, as a value. */
  private static Scalar cell(Invocation call, Scalar written, DataType type) {
    Scalar content =
        let(
            written,
            raw ->
                ifElse(
                    startsWith(raw, "\""),
                    replaceMatches(raw, "^\"|\",\\z|\\\\([\"\\\\])", "\\1"),
                    op(Op.TRIM_END, STRING, raw, text(","))));
    String form =
        type.isWhole() ? "^[+-]?[0-9]+\\z" : type == BOOLEAN ? "^(?i:true|false)\\z" : "(?s:.)";
    return let(
        content, string -> when(matches(string, form), Casts.tryCast(string, type, call.at())));
  }
}
