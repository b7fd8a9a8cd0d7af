package dev.teckel.internal.runtime.dag;

import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.metadata.AssetMetadata;
import dev.teckel.model.quality.Check;
import dev.teckel.model.quality.Rejects;
import dev.teckel.model.quality.Rule;
import dev.teckel.model.quality.Severity;
import dev.teckel.model.quality.Suite;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.rows.Assertion;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The checks of a suite or of an assertion, in one shape.
 *
 * @param origin the asset that errors name: a suite's target, or the assertion itself
 * @param onFailure present for an assertion
 */
public record CheckSet(
    Origin origin,
    String name,
    AssetRef target,
    Optional<Expression> filter,
    List<Check> checks,
    Optional<Rejects> rejects,
    Optional<Assertion.OnFailure> onFailure) {

  public static CheckSet of(Suite suite) {
    Origin origin = new Origin(suite.target().name(), suite.span());
    return new CheckSet(
        origin,
        suite.name(),
        suite.target(),
        suite.filter(),
        suite.checks(),
        suite.rejects(),
        Optional.empty());
  }

  public static CheckSet of(Assertion assertion) {
    Severity severity =
        switch (assertion.onFailure()) {
          case FAIL -> Severity.ERROR;
          case WARN -> Severity.WARN;
          case DROP -> Severity.INFO;
        };
    List<Check> checks =
        assertion.checks().stream()
            .map(
                rule ->
                    new Check(
                        rule.span(),
                        asRule(rule),
                        severity,
                        1,
                        Optional.empty(),
                        rule.description()))
            .toList();
    return new CheckSet(
        assertion.origin(),
        assertion.name(),
        assertion.from(),
        Optional.empty(),
        checks,
        assertion.rejects(),
        Optional.of(assertion.onFailure()));
  }

  private static Rule asRule(Assertion.Rule rule) {
    return switch (rule.kind()) {
      case NOT_NULL -> new Rule.Completeness(rule.column().orElseThrow());
      case UNIQUE -> new Rule.Uniqueness(List.of(rule.column().orElseThrow()));
      case CONDITION -> new Rule.Custom(rule.condition().orElseThrow());
    };
  }

  public boolean isAssertion() {
    return onFailure.isPresent();
  }

  /** The target, then the asset of each referential check. */
  public List<String> assets() {
    List<String> assets = new ArrayList<>(List.of(target.name()));
    for (Check check : checks) {
      if (check.rule() instanceof Rule.Referential referential) {
        assets.add(referential.asset().name());
      }
    }
    return assets;
  }

  /** Whether a window must see the filtered rows alone, so that no other set can share the pass. */
  public boolean needsOwnPass() {
    return filter.isPresent() && checks.stream().anyMatch(CheckSet::hasWindow);
  }

  /** The condition of a {@code crossColumn} or {@code custom} check. */
  public static Optional<Expression> condition(Rule rule) {
    if (rule instanceof Rule.CrossColumn cross) {
      return Optional.of(cross.condition());
    }
    return rule instanceof Rule.Custom custom ? Optional.of(custom.condition()) : Optional.empty();
  }

  private static boolean hasWindow(Check check) {
    return condition(check.rule())
        .filter(
            condition ->
                ExprBuilder.contains(
                    condition.tree(),
                    node -> node instanceof Expr.Call call && call.window().isPresent()))
        .isPresent();
  }

  /**
   * Where the rejected rows go. They replace those of the last run, and a CSV file has a header.
   */
  public Optional<OutputSource> rejectsOutput() {
    return rejects.map(
        file -> {
          Map<String, String> options = new LinkedHashMap<>(file.options());
          if (file.format().equalsIgnoreCase("csv")
              && options.keySet().stream().noneMatch("header"::equalsIgnoreCase)) {
            options.put("header", "true");
          }
          return new OutputSource(
              origin.at(file.span()),
              file.format(),
              file.path(),
              WriteMode.OVERWRITE,
              options,
              AssetMetadata.NONE);
        });
  }
}
