package dev.teckel.internal.datafusion;

import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;
import static dev.teckel.model.type.SimpleType.TIMESTAMP_NTZ;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.plan.emulate.AsOfWindow;
import dev.teckel.internal.plan.emulate.CheckedArithmetic;
import dev.teckel.internal.plan.emulate.Emulations;
import dev.teckel.internal.plan.emulate.JoinOperands;
import dev.teckel.internal.plan.emulate.SetCounts;
import dev.teckel.internal.plan.emulate.WholeDraws;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.rewrite.LetHoisting;
import dev.teckel.internal.plan.rewrite.PlainOperands;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.rewrite.Rewriter;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.shortcut.DatesByPlace;
import dev.teckel.internal.plan.shortcut.HostJson;
import dev.teckel.model.type.DecimalType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The rewrites after which {@link DataFusionDialect} can say all of a plan. */
final class Adaptations {
  private static final List<PlanRule> RULES =
      List.of(
          WholeDraws.RULE,
          AsOfWindow.RULE,
          WindowMeasures.RULE,
          SetCounts.RULE,
          HostJson.RULE,
          DatesByPlace.RULE,
          Emulations.rule(Adaptations::isLacking),
          CheckedArithmetic.RULE,
          // DataFusion tells measures apart by their printed form, which leaves out casts.
          PlainOperands.RULE,
          Lambdas.FIT,
          JoinOperands.RULE,
          LetHoisting.rule(Lambdas::opaque),
          Lambdas.PIN,
          Fences.RULE,
          HiddenComparisons.RULE);

  private Adaptations() {}

  static Query apply(Query query, Set<String> fileTables) {
    return PlanRule.apply(
        RULES,
        Rewriter.operators(
            query,
            plan ->
                plan instanceof Plan.Stored table && fileTables.contains(table.table())
                    ? withOneNan(table)
                    : plan));
  }

  /** For the query of a lambda's body, which has had the other rules within its statement. */
  static Query ofLambda(Query query) {
    return PlanRule.apply(List.of(LetHoisting.rule(Lambdas::opaque), Lambdas.PIN), query);
  }

  private static boolean isLacking(Scalar.Call call) {
    List<Scalar> arguments = call.arguments();
    return switch (call.op()) {
      case MAKE_DATE,
          ADD_MONTHS,
          ZONE_OFFSET,
          UNBASE64,
          TRANSLATE,
          TO_JSON,
          JSON_PARSE,
          JSON_FIELDS,
          JSON_ELEMENTS,
          JSON_KEYS,
          JSON_VALUES,
          JSON_STRING,
          JSON_SCHEMA,
          REGEX_GROUPS,
          REGEX_EXTRACT_ALL,
          REGEX_SPLIT ->
          true;
      case FORMAT -> arguments.get(0).type().isFloating() || arguments.get(0).type() == DATE;
      case INDEX_OF ->
          TypeTrees.isNested(arguments.get(1).type()) || arguments.get(1).type().isFloating();
      // Arrow takes no decimal with an exponent, and no timestamp without seconds.
      case PARSE ->
          call.type() instanceof DecimalType
              || call.type() == TIMESTAMP
              || call.type() == TIMESTAMP_NTZ;
      // DataFusion 55 takes any remainder by 1 for 0.
      case REMAINDER -> call.type() instanceof DecimalType;
      case REGEX_TEST, REGEX_EXTRACT -> ScalarFacts.textConstant(arguments.get(1)).isEmpty();
      // It reads a backslash before a digit as a group, however it is escaped.
      case REGEX_REPLACE ->
          ScalarFacts.textConstant(arguments.get(1)).isEmpty()
              || ScalarFacts.textConstant(arguments.get(2))
                  .filter(replacement -> !replacement.contains("\\\\"))
                  .isEmpty();
      default -> false;
    };
  }

  /** A file may hold a NaN with a sign, which Arrow puts below every number. */
  private static Plan withOneNan(Plan.Stored table) {
    Map<Symbol, Integer> columns = new LinkedHashMap<>();
    Map<Symbol, Scalar> computed = new LinkedHashMap<>();
    table
        .columns()
        .forEach(
            (column, position) -> {
              Symbol raw = column.type().isFloating() ? new Symbol(column.type()) : column;
              columns.put(raw, position);
              if (!raw.equals(column)) {
                computed.put(column, op(Op.WIDEN, column.type(), raw));
              }
            });
    return new Plan.Project(
        new Plan.Stored(table.table(), columns),
        table.outputs().stream().filter(columns::containsKey).toList(),
        computed);
  }
}
