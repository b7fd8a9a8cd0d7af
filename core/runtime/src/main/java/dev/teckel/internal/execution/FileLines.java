package dev.teckel.internal.execution;

import static dev.teckel.internal.plan.scalar.Scalars.FALSE;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.atMost;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.concat;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.length;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.matches;
import static dev.teckel.internal.plan.scalar.Scalars.oneOf;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.or;
import static dev.teckel.internal.plan.scalar.Scalars.replace;
import static dev.teckel.internal.plan.scalar.Scalars.startsWith;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.files.write.CsvWriteOptions;
import dev.teckel.internal.files.write.OutputFormat;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.plan.emulate.WrittenText;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.value.DatePattern;
import dev.teckel.internal.plan.value.Regexes;
import dev.teckel.model.diagnostic.Origin;
import java.util.ArrayList;
import java.util.List;

/** The lines of an output's CSV or JSON, in primitives, so that an engine only writes strings. */
public final class FileLines {
  private final WrittenText text;

  private FileLines(WrittenText text) {
    this.text = text;
  }

  public static FileLines of(WriteOptions options, Origin origin) {
    return new FileLines(
        new WrittenText(
            options.text().patterns(pattern -> new DatePattern(pattern, origin)),
            options.omitNullFields() && options.format() == OutputFormat.JSON));
  }

  /** A JSON object, which is never NULL. */
  public Scalar object(List<String> names, List<? extends Scalar> values) {
    return text.object(names, values);
  }

  /** A line of CSV, which is never NULL. It quotes as {@link CsvWriteOptions#field} does. */
  public Scalar line(CsvWriteOptions csv, List<? extends Scalar> values) {
    List<Scalar> parts = new ArrayList<>();
    for (Scalar value : values) {
      if (!parts.isEmpty()) {
        parts.add(text(csv.separator()));
      }
      boolean neverQuoted = text.isBare(value.type()) && csv.leavesBareText();
      parts.add(
          coalesce(
              neverQuoted
                  ? text.value(value)
                  : let(text.value(value), written -> quotedIfNeeded(csv, written)),
              text(csv.nullField(values.size()))));
    }
    return op(Op.CONCAT, STRING, parts);
  }

  private static Scalar quotedIfNeeded(CsvWriteOptions csv, Scalar value) {
    String quote = String.valueOf(csv.quote());
    String escape = String.valueOf(csv.escape());
    Scalar quoted =
        concat(
            text(quote),
            replace(
                escape.equals(quote) ? value : replace(value, escape, escape + escape),
                quote,
                escape + quote),
            text(quote));
    // Before the separator `||`, a field that ends in `|` would be cut short.
    Scalar cutShort =
        csv.separator().length() == 1
            ? FALSE
            : atMost(
                op(Op.POSITION, LONG, concat(value, text(csv.separator())), text(csv.separator())),
                length(value));
    Scalar marked =
        matches(value, Regexes.quote(csv.separator()) + "|" + Regexes.quote(quote) + "|[\\r\\n]");
    Scalar likeMark = startsWith(value, CsvWriteOptions.BYTE_ORDER_MARK);
    return ifElse(
        csv.quoteAll() ? TRUE : or(oneOf(value, "", csv.nullValue()), marked, cutShort, likeMark),
        quoted,
        value);
  }
}
