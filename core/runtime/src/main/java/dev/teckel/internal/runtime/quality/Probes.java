package dev.teckel.internal.runtime.quality;

import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.quality.Check;
import dev.teckel.model.quality.Rule;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Turns one check into the figures that its subject's pass must compute, and their reading. */
final class Probes<F> {
  private final Check check;
  private final CheckTarget<F> subject;
  private final CheckContext<F> checking;
  private final ExprBuilder make;

  private Probes(Check check, CheckTarget<F> subject, CheckContext<F> checking) {
    this.check = check;
    this.subject = subject;
    this.checking = checking;
    make = new ExprBuilder(check.span());
  }

  static <F> Probe of(Check check, CheckTarget<F> subject, CheckContext<F> checking) {
    return new Probes<>(check, subject, checking).probe(check.rule());
  }

  private Probe probe(Rule rule) {
    if (rule instanceof Rule.Schema schema) {
      return SchemaProbe.of(schema, subject.schema());
    }
    if (rule instanceof Rule.Volume volume) {
      return volume(volume);
    }
    if (rule instanceof Rule.Statistical statistical) {
      return statistical(statistical);
    }
    if (rule instanceof Rule.Freshness freshness) {
      return freshness(freshness);
    }
    if (rule instanceof Rule.Referential referential) {
      return countingRows(referential(referential));
    }
    RowTest test = new RowTests(check, subject::column).of(rule);
    return rule instanceof Rule.Uniqueness key && !subject.set().isAssertion()
        ? countingValues(test, key)
        : countingRows(test);
  }

  private Probe countingRows(RowTest test) {
    Expr valid = subject.measured(test.valid());
    return fraction(test, figure("count_if", valid), figure("count", valid));
  }

  /** A suite measures uniqueness as distinct values over rows, so one row of each value passes. */
  private Probe countingValues(RowTest test, Rule.Uniqueness rule) {
    List<Expr> key =
        rule.columns().stream()
            .map(name -> subject.measured(subject.column(name).value()))
            .toList();
    Expr complete = make.all(key.stream().map(make::isNotNull).toList());
    return fraction(
        test, subject.pass().figure(make.countDistinct(key)), figure("count_if", complete));
  }

  private Probe fraction(RowTest test, Pass.Figure passing, Pass.Figure considered) {
    String share =
        check.threshold() == 1
            ? "no row"
            : "at least " + Ranges.percent(check.threshold()) + " of the rows pass; a row fails";
    String expected = share + " where " + test.reason().replace("`", "");
    return new Probe(
        test.columns(),
        expected,
        Optional.of(test),
        () -> {
          Finding.Tally tally =
              new Finding.Tally(considered.count() - passing.count(), considered.count());
          Optional<String> problem =
              tally.fraction() >= check.threshold()
                  ? Optional.empty()
                  : Optional.of(test.reason() + " in " + tally);
          return new Finding(problem, Optional.of(tally.fraction()), Optional.of(tally));
        });
  }

  private RowTest referential(Rule.Referential rule) {
    NamedFrame.Column column = subject.column(rule.column());
    NamedFrame<F> other =
        checking.frame(rule.asset().name(), new Origin(rule.asset().name(), check.span()));
    Expr occurs = subject.occursIn(column.value(), other, rule.referenceColumn());
    String reason =
        "`"
            + column.name()
            + "` is not in `"
            + rule.asset().name()
            + "."
            + rule.referenceColumn().text()
            + "`";
    return new RowTest(
        List.of(column.name()), make.when(make.isNotNull(column.value()), occurs), reason);
  }

  private Probe volume(Rule.Volume rule) {
    Statistics statistics = new Statistics();
    statistics.add(
        "row count", rule.rowCount(), () -> figure("count", subject.measured(make.bool(true))));
    long columnCount = subject.schema().fields().size();
    statistics.add("column count", rule.columnCount(), () -> () -> columnCount);
    return statistics.probe(List.of(), figure -> figure);
  }

  private Probe statistical(Rule.Statistical rule) {
    NamedFrame.Column column = require(rule.column(), "numbers", DataType::isNumeric);
    Expr value =
        subject.measured(
            column.type().isNumeric()
                ? column.value()
                : make.cast(column.value(), SimpleType.DOUBLE));
    Statistics statistics = new Statistics();
    statistics.add("mean", rule.mean(), () -> figure("avg", value));
    statistics.add("min", rule.min(), () -> figure("min", value));
    statistics.add("max", rule.max(), () -> figure("max", value));
    statistics.add("sum", rule.sum(), () -> figure("sum", value));
    statistics.add("stdev", rule.stdev(), () -> figure("stddev", value));
    rule.quantiles()
        .forEach(
            (share, bounds) ->
                statistics.add(
                    share.toPlainString() + " quantile",
                    Optional.of(bounds),
                    () -> figure("percentile", value, make.number(share))));
    return statistics.probe(List.of(column.name()), figure -> shown(column, figure));
  }

  private Probe freshness(Rule.Freshness rule) {
    NamedFrame.Column column =
        require(rule.column(), "dates or timestamps", DataType::isDateOrTimestamp);
    Instant oldest = oldestAllowed(rule);
    Expr value = subject.measured(make.cast(column.value(), SimpleType.TIMESTAMP));
    Pass.Figure newest = figure("max", value);
    Pass.Figure fresh =
        figure(
            "count_if",
            make.compare(value, Expr.Binary.Operator.GREATER_OR_EQUAL, make.timestamp(oldest)));
    return new Probe(
        List.of(column.name()),
        "a value at or after " + oldest,
        Optional.empty(),
        () -> {
          Optional<Object> shown =
              Optional.ofNullable(newest.value()).map(time -> shown(column, time));
          String problem =
              shown
                  .map(
                      time ->
                          "the newest `"
                              + column.name()
                              + "` is "
                              + time
                              + ", which is before "
                              + oldest)
                  .orElse("`" + column.name() + "` has no value");
          return Finding.of(fresh.count() > 0 ? List.of() : List.of(problem), shown);
        });
  }

  private Instant oldestAllowed(Rule.Freshness rule) {
    Instant earliest = Instant.parse("0001-01-01T00:00:00Z");
    try {
      Instant oldest =
          checking
              .context()
              .now()
              .atOffset(ZoneOffset.UTC)
              .minus(rule.maxAgeDays())
              .minus(rule.maxAgeTime())
              .toInstant();
      return oldest.isBefore(earliest) ? earliest : oldest.truncatedTo(ChronoUnit.MICROS);
    } catch (DateTimeException | ArithmeticException beforeTheCalendar) {
      return earliest;
    }
  }

  /** A column of the given kind, or of text, which is then read as that kind. */
  private NamedFrame.Column require(ColumnName name, String kind, Predicate<DataType> fits) {
    NamedFrame.Column column = subject.column(name);
    if (fits.test(column.type())
        || column.type() == SimpleType.STRING
        || column.type() == SimpleType.NULL) {
      return column;
    }
    Origin origin = subject.set().origin().at(name.span());
    String message =
        "a "
            + check.rule().type()
            + " check needs "
            + kind
            + ", but `"
            + column.name()
            + "` of asset `"
            + origin.asset()
            + "` is "
            + column.type();
    throw TeckelException.invalid(Diagnostic.error(ErrorCode.EXPRESSION_TYPE, message).at(origin));
  }

  private Object shown(NamedFrame.Column column, Object figure) {
    return checking
        .context()
        .log()
        .mask()
        .value(subject.set().target().name(), column.name(), figure);
  }

  private Pass.Figure figure(String function, Expr... arguments) {
    return subject.pass().figure(make.call(function, arguments));
  }
}
