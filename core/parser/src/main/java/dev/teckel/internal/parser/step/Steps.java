package dev.teckel.internal.parser.step;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.parser.read.Fields;
import dev.teckel.internal.parser.read.SqlFields;
import dev.teckel.internal.parser.read.Value;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the one operation of a transformation (V-006), and reads it. */
public final class Steps {
  private static final Map<String, Operation> OPERATIONS = operationsByKey();

  /** The 45 keys. A switch over these costs nothing at start-up, where a table of lambdas would. */
  private enum Operation {
    SELECT,
    WHERE,
    GROUP,
    ORDER_BY,
    JOIN,
    UNION,
    INTERSECT,
    EXCEPT,
    DISTINCT,
    LIMIT,
    ADD_COLUMNS,
    DROP_COLUMNS,
    RENAME_COLUMNS,
    CAST_COLUMNS,
    WINDOW,
    PIVOT,
    UNPIVOT,
    FLATTEN,
    SAMPLE,
    CONDITIONAL,
    SPLIT,
    SQL,
    ROLLUP,
    CUBE,
    SCD2,
    ENRICH,
    SCHEMA_ENFORCE,
    ASSERTION,
    REPARTITION,
    COALESCE,
    CUSTOM,
    OFFSET,
    TAIL,
    FILL_NA,
    DROP_NA,
    REPLACE,
    MERGE,
    PARSE,
    AS_OF_JOIN,
    LATERAL_JOIN,
    TRANSPOSE,
    GROUPING_SETS,
    DESCRIBE,
    CROSSTAB,
    HINT
  }

  private Steps() {}

  private static Map<String, Operation> operationsByKey() {
    Map<String, Operation> operations = new LinkedHashMap<>();
    for (Operation operation : Operation.values()) {
      StringBuilder key = new StringBuilder(operation.name().toLowerCase(Locale.ROOT));
      for (int i = key.indexOf("_"); i >= 0; i = key.indexOf("_")) {
        key.deleteCharAt(i).setCharAt(i, Character.toUpperCase(key.charAt(i)));
      }
      operations.put(key.toString(), operation);
    }
    return Collections.unmodifiableMap(operations);
  }

  /** The keys of all operations. */
  public static Set<String> operations() {
    return OPERATIONS.keySet();
  }

  /** Reads the operation of an entry whose other fields have been asked for. */
  public static Optional<Source> read(Origin origin, Fields entry) {
    List<String> keys =
        entry.unasked().stream().filter(key -> isMeantAsOperation(key, entry)).toList();
    if (keys.isEmpty()) {
      entry.lacks(ErrorCode.OPERATION_COUNT, "has no operation, such as `select` or `where`");
    }
    List<Source> steps = new ArrayList<>();
    for (String key : keys) {
      Value body = entry.required(key);
      Operation operation = OPERATIONS.get(key);
      if (operation == null) {
        rejectUnknown(key, body);
        continue;
      }
      steps.add(body.object(fields -> read(operation, new Step(origin, fields))));
      if (steps.size() == 2) {
        entry
            .owner()
            .report(
                entry
                    .owner()
                    .subject()
                    .error(
                        ErrorCode.OPERATION_COUNT,
                        "has two operations, `" + steps.get(0).operation() + "` and `" + key + "`",
                        body.keySpan())
                    .withHelp("make each a transformation of its own"));
      }
    }
    return steps.stream().findFirst();
  }

  private static boolean isMeantAsOperation(String key, Fields entry) {
    return OPERATIONS.containsKey(key)
        || (entry.nearest(key).isEmpty()
            && entry.owner().peek(key).filter(Value::isMapping).isPresent());
  }

  private static void rejectUnknown(String key, Value body) {
    Diagnostic error =
        body.subject()
            .error(
                ErrorCode.UNKNOWN_OPERATION,
                "has an unknown operation `" + key + "`",
                body.keySpan());
    body.report(
        Names.suggest(
            error,
            key.equals("filter") ? "where" : key.equals("groupBy") ? "group" : key,
            operations()));
    if (body.peek("pass").isPresent()) {
      body.reading().assets().markIncomplete();
    }
  }

  private static Source read(Operation operation, Step step) {
    return switch (operation) {
      case WHERE -> RowSteps.where(step);
      case ORDER_BY -> RowSteps.orderBy(step);
      case DISTINCT -> RowSteps.distinct(step);
      case LIMIT -> RowSteps.limit(step);
      case OFFSET -> RowSteps.offset(step);
      case TAIL -> RowSteps.tail(step);
      case SAMPLE -> RowSteps.sample(step);
      case SPLIT -> RowSteps.split(step);
      case ASSERTION -> RowSteps.assertion(step);
      case DROP_NA -> RowSteps.dropNa(step);
      case SELECT -> ColumnSteps.select(step);
      case ADD_COLUMNS -> ColumnSteps.addColumns(step);
      case DROP_COLUMNS -> ColumnSteps.dropColumns(step);
      case RENAME_COLUMNS -> ColumnSteps.renameColumns(step);
      case CAST_COLUMNS -> ColumnSteps.castColumns(step);
      case WINDOW -> ColumnSteps.window(step);
      case CONDITIONAL -> ColumnSteps.conditional(step);
      case SCHEMA_ENFORCE -> ColumnSteps.schemaEnforce(step);
      case FILL_NA -> ColumnSteps.fillNa(step);
      case REPLACE -> ColumnSteps.replace(step);
      case PARSE -> ColumnSteps.parse(step);
      case JOIN -> CombineSteps.join(step);
      case UNION -> CombineSteps.union(step);
      case INTERSECT -> CombineSteps.intersect(step);
      case EXCEPT -> CombineSteps.except(step);
      case SCD2 -> CombineSteps.scd2(step);
      case MERGE -> CombineSteps.merge(step);
      case AS_OF_JOIN -> CombineSteps.asOfJoin(step);
      case LATERAL_JOIN -> CombineSteps.lateralJoin(step);
      case GROUP -> AggregateSteps.group(step);
      case ROLLUP -> AggregateSteps.rollup(step);
      case CUBE -> AggregateSteps.cube(step);
      case GROUPING_SETS -> AggregateSteps.groupingSets(step);
      case DESCRIBE -> AggregateSteps.describe(step);
      case PIVOT -> ReshapeSteps.pivot(step);
      case UNPIVOT -> ReshapeSteps.unpivot(step);
      case FLATTEN -> ReshapeSteps.flatten(step);
      case TRANSPOSE -> ReshapeSteps.transpose(step);
      case CROSSTAB -> ReshapeSteps.crosstab(step);
      case SQL -> SqlFields.read(step.origin(), step.fields());
      case ENRICH -> ExecutionSteps.enrich(step);
      case REPARTITION -> ExecutionSteps.repartition(step);
      case COALESCE -> ExecutionSteps.coalesce(step);
      case CUSTOM -> ExecutionSteps.custom(step);
      case HINT -> ExecutionSteps.hint(step);
    };
  }
}
