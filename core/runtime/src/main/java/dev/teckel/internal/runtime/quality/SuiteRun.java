package dev.teckel.internal.runtime.quality;

import dev.teckel.internal.runtime.dag.CheckSet;
import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.quality.Check;
import dev.teckel.model.quality.Rule;
import dev.teckel.model.quality.Severity;
import dev.teckel.model.run.CheckResult;
import dev.teckel.model.source.rows.Assertion;
import dev.teckel.model.type.SimpleType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The checks of one suite or assertion, from their planning to their verdicts. */
final class SuiteRun<F> {
  private static final String REASONS = "_reasons";

  /** A check with its probe, or with the reason why it has none. */
  private record Planned(Check check, Optional<Probe> probe, Optional<TeckelException> failure) {}

  private final CheckTarget<F> subject;
  private final CheckSet set;
  private final CheckContext<F> checking;
  private final List<Planned> planned = new ArrayList<>();
  private final Optional<Pass.Figure> dropped;
  private final Optional<F> rejected;

  SuiteRun(CheckTarget<F> subject, CheckContext<F> checking) {
    this.subject = subject;
    this.checking = checking;
    set = subject.set();
    set.checks().forEach(check -> planned.add(plan(check)));
    boolean drops = set.onFailure().equals(Optional.of(Assertion.OnFailure.DROP));
    dropped = drops ? Optional.of(countDropped()) : Optional.empty();
    boolean complete = planned.stream().allMatch(entry -> entry.probe().isPresent());
    boolean writes = set.rejects().isPresent() && complete && !checking.context().isDryRun();
    rejected =
        writes ? Optional.of(subject.labelled(REASONS, reasons()).frame()) : Optional.empty();
  }

  /** A check that cannot be planned must not hide the schema check that would say why. */
  private Planned plan(Check check) {
    try {
      return new Planned(check, Optional.of(Probes.of(check, subject, checking)), Optional.empty());
    } catch (TeckelException e) {
      return new Planned(check, Optional.empty(), Optional.of(e));
    }
  }

  private Pass.Figure countDropped() {
    ExprBuilder make = new ExprBuilder(set.origin().span());
    List<RowTest> tests =
        planned.stream().flatMap(entry -> entry.probe().flatMap(Probe::test).stream()).toList();
    return subject
        .pass()
        .figure(
            make.call("count_if", subject.measured(make.not(Assertions.passesAll(tests, make)))));
  }

  /** The reasons of all the checks that a row fails, or empty text. */
  private Expr reasons() {
    ExprBuilder make = new ExprBuilder(set.origin().span());
    List<Expr> arguments =
        new ArrayList<>(List.of(make.text("; "), make.cast(make.text(null), SimpleType.STRING)));
    for (Planned entry : planned) {
      entry
          .probe()
          .flatMap(Probe::test)
          .ifPresent(
              test -> {
                String reason =
                    entry
                        .check()
                        .description()
                        .filter(text -> !text.isBlank())
                        .orElse(test.reason().replace("`", ""));
                arguments.add(
                    make.when(make.not(test.valid()), make.text(checking.context().mask(reason))));
              });
    }
    return make.call("concat_ws", arguments.toArray(Expr[]::new));
  }

  Stream<TeckelException> flaws() {
    return Stream.concat(
        planned.stream().flatMap(entry -> entry.failure().stream()),
        subject.pass().failure().stream());
  }

  CheckSet set() {
    return set;
  }

  /**
   * The rows to write as rejected, unless there is no such file or the checks cannot be computed.
   */
  Optional<F> rejected() {
    return subject.pass().failure().isPresent() ? Optional.empty() : rejected;
  }

  /** Logs every result and warning, once the pass has run, and gives what stops the run. */
  List<TeckelException> judge() {
    List<TeckelException> failures = new ArrayList<>();
    for (Planned entry : planned) {
      Optional<TeckelException> failure = entry.failure().or(subject.pass()::failure);
      if (failure.isPresent()) {
        Finding nothing = Finding.of(List.of(), Optional.empty());
        log(entry, nothing, CheckResult.Status.ERROR, entry.check().severity());
        failures.add(failure.get());
      } else {
        judge(entry, entry.probe().orElseThrow()).ifPresent(failures::add);
      }
    }
    if (failures.isEmpty()) {
      dropped
          .map(Pass.Figure::count)
          .filter(count -> count > 0)
          .ifPresent(
              count -> {
                String message =
                    "assertion `"
                        + set.name()
                        + "` dropped "
                        + count
                        + (count == 1 ? " row" : " rows");
                checking
                    .context()
                    .report(Diagnostic.note(message).at(new Origin(set.name(), Span.NONE)));
              });
    }
    return failures;
  }

  private Optional<TeckelException> judge(Planned entry, Probe probe) {
    Check check = entry.check();
    Finding finding = probe.finding().get();
    if (finding.problem().isEmpty()) {
      log(entry, finding, CheckResult.Status.PASS, check.severity());
      return Optional.empty();
    }
    Optional<Check.Escalation> escalation =
        check
            .escalate()
            .filter(
                limit ->
                    finding
                        .tally()
                        .filter(tally -> tally.fraction() < limit.threshold())
                        .isPresent());
    Severity severity = escalation.map(Check.Escalation::severity).orElse(check.severity());
    log(
        entry,
        finding,
        severity == Severity.ERROR ? CheckResult.Status.FAIL : CheckResult.Status.WARN,
        severity);
    if (severity == Severity.INFO) {
      return Optional.empty();
    }
    String message = headline(check) + ": " + finding.problem().get();
    Diagnostic diagnostic =
        severity == Severity.ERROR
            ? Diagnostic.error(code(check.rule()), message)
            : Diagnostic.warning(message);
    for (String note :
        notes(
            check,
            probe,
            finding,
            escalation.map(Check.Escalation::threshold).orElse(check.threshold()))) {
      diagnostic = diagnostic.withNote(note);
    }
    diagnostic = diagnostic.at(set.origin().at(check.span()));
    if (severity == Severity.ERROR) {
      return Optional.of(TeckelException.failed(diagnostic));
    }
    checking.context().report(diagnostic);
    return Optional.empty();
  }

  private String headline(Check check) {
    return set.isAssertion()
        ? "assertion `" + set.name() + "` fails on asset `" + set.target().name() + "`"
        : "asset `"
            + set.target().name()
            + "` fails a "
            + check.rule().type()
            + " check of suite `"
            + set.name()
            + "`";
  }

  private List<String> notes(Check check, Probe probe, Finding finding, double threshold) {
    List<String> notes = new ArrayList<>();
    check.description().ifPresent(notes::add);
    finding
        .tally()
        .filter(tally -> threshold < 1)
        .ifPresent(
            tally ->
                notes.add(
                    Ranges.percent(tally.fraction())
                        + " of the rows pass, and the threshold is "
                        + Ranges.percent(threshold)));
    probe
        .test()
        .ifPresent(
            test ->
                notes.addAll(
                    SampleRows.of(
                        subject.failing(test.valid()), set.target().name(), test, checking)));
    return notes;
  }

  private static ErrorCode code(Rule rule) {
    if (rule instanceof Rule.Freshness) {
      return ErrorCode.FRESHNESS;
    }
    return rule instanceof Rule.Referential ? ErrorCode.REFERENTIAL : ErrorCode.QUALITY;
  }

  private void log(Planned entry, Finding finding, CheckResult.Status status, Severity severity) {
    Check check = entry.check();
    checking
        .context()
        .log()
        .check(
            new CheckResult(
                set.name(),
                check.rule().type(),
                set.target().name(),
                entry
                    .probe()
                    .map(probe -> String.join(", ", probe.columns()))
                    .filter(columns -> !columns.isEmpty()),
                status,
                severity,
                finding.observed(),
                entry.probe().map(Probe::expected).orElse(""),
                finding.tally().stream().mapToLong(Finding.Tally::failing).findFirst(),
                finding.tally().stream().mapToDouble(Finding.Tally::failingPercent).findFirst(),
                check.description(),
                checking.context().now(),
                check.span()));
  }
}
