package dev.teckel.internal.execution.increment;

import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.files.option.IncrementOptions;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.Objects;
import java.util.Optional;

/** The column that tells an input's new rows, and its values as a checkpoint spells them. */
final class CursorColumn {
  /** Text that starts so is in the order of its days, whatever follows. */
  private static final String ISO_DAY = "^\\d{4}-\\d\\d-\\d\\d";

  /** Text from here up to a recent day starts with a year. Less may be a date such as 19/03/24. */
  private static final String YEARS = "2000";

  private static final String NUMBER = "-?\\d+(\\.\\d+)?(E-?\\d+)?";

  private final InputSource input;
  private final Column column;

  /** The value that is compared, which for text is the instant that it stands for. */
  private final Scalar key;

  private final Optional<Object> lookback;

  CursorColumn(InputSource input, IncrementOptions.Cursor cursor, Relation rows) {
    this.input = input;
    column =
        rows.columns()
            .resolve(new ColumnName(cursor.column(), input.origin().span()), input.origin());
    lookback = cursor.lookback();
    DataType type = column.type();
    if (!type.isNumeric() && !type.isDateOrTimestamp() && type != STRING) {
      throw unfit("is a " + type, "choose a number, a date or a timestamp");
    }
    key =
        type == STRING
            ? Scalars.when(
                Scalars.matches(column.symbol(), ISO_DAY),
                Casts.tryCast(column.symbol(), SimpleType.TIMESTAMP, input.origin()))
            : column.symbol();
    if (lookback.isPresent() && (lookback.get() instanceof Duration) == type.isNumeric()) {
      throw unfit(
          "is a " + type + ", which its `lookback` does not fit",
          "give a time such as `1h` for a date or a timestamp, and a number for a number");
    }
  }

  TeckelException unfit(String predicate, String help) {
    return TeckelException.failed(
        InputProblems.error(
                input.origin(),
                ErrorCode.DATA,
                "has the cursor `" + column.name() + "`, which " + predicate)
            .withHelp(help));
  }

  String name() {
    return column.name();
  }

  Scalar key() {
    return key;
  }

  TeckelException missingIn(long rows) {
    String many = InputProblems.count(rows, "row");
    return column.type() == STRING
        ? unfit(
            "is NULL or no ISO date or time in " + many,
            "make it a number, a date or a timestamp, with `schema`, `inferSchema: true` or a `query`")
        : unfit(
            "is NULL in " + many,
            "give those rows a value, or choose a column that always has one");
  }

  /**
   * What a source can test, and holds of all rows from a position on and of those without a value.
   */
  Scalar wanted(String position) {
    Scalar least = start(position);
    Scalar doubtful = Scalars.isNull(column.symbol());
    if (column.type() == STRING) {
      // No offset moves a time by more than a day.
      Instant start = (Instant) Objects.requireNonNull(((Scalar.Constant) least).value());
      least = Scalars.text(LocalDate.ofInstant(start, ZoneOffset.UTC).minusDays(1).toString());
      // A service can be told only one bound.
      if (new OptionValues(input).text("sinceParam").isEmpty()) {
        doubtful = Scalars.or(doubtful, Scalars.less(column.symbol(), Scalars.text(YEARS)));
      }
    }
    return Scalars.or(
        Scalars.op(Op.GREATER_OR_EQUAL, SimpleType.BOOLEAN, column.symbol(), least), doubtful);
  }

  boolean looksBack() {
    return lookback.isPresent();
  }

  /** The text of a fetched value, unless later values could fall short of it. */
  String text(Object fetched) {
    String text = fetched instanceof BigDecimal exact ? exact.toPlainString() : fetched.toString();
    if (fetched instanceof Number number && !Double.isFinite(number.doubleValue())) {
      throw unfit("holds " + text + ", above which there is no value", "correct that row");
    }
    return text;
  }

  /** Whether the column's type has a value for a position. */
  boolean holds(String text) {
    return constant(text).isPresent();
  }

  Scalar value(String text) {
    return constant(text)
        .orElseThrow(
            () ->
                unfit(
                    "is now a " + column.type() + ", as its last value is not",
                    "give the column its old type, or run once with `--full-refresh`"));
  }

  /** A number may have an exponent, or a fraction that the column has since lost. */
  private Optional<Scalar> constant(String text) {
    String plain = text;
    if (column.type().isNumeric() && text.matches(NUMBER)) {
      BigDecimal number = new BigDecimal(text);
      plain =
          (column.type().isWhole() ? number.setScale(0, RoundingMode.CEILING) : number)
              .toPlainString();
    }
    return Optional.of(Casts.tryCast(Scalars.text(plain), key.type(), input.origin()))
        .filter(value -> value instanceof Scalar.Constant known && known.value() != null);
  }

  /** The least value that is read after a position. */
  Scalar start(String position) {
    Object last = Objects.requireNonNull(((Scalar.Constant) value(position)).value());
    if (lookback.orElse(null) instanceof Duration span) {
      Object start =
          last instanceof LocalDate day
              ? day.atStartOfDay().minus(span).toLocalDate()
              : ((Temporal) last).minus(span);
      return new Scalar.Constant(start, key.type());
    }
    return lookback
        .map(span -> new BigDecimal(position).subtract((BigDecimal) span))
        .map(start -> value(start.toPlainString()))
        .orElseGet(() -> value(position));
  }

  @SuppressWarnings("unchecked") // Both are of the column's type.
  int compare(String first, String second) {
    return ((Comparable<Object>) Objects.requireNonNull(((Scalar.Constant) value(first)).value()))
        .compareTo(Objects.requireNonNull(((Scalar.Constant) value(second)).value()));
  }
}
