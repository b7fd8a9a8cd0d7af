package dev.teckel.internal.parser.step;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.parser.read.Fields;
import dev.teckel.internal.parser.read.SqlFields;
import dev.teckel.internal.parser.read.Value;
import dev.teckel.internal.parser.read.ValueSchema;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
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

  /**
   * The keys, with what an editor says of each. A switch over these costs nothing at start-up,
   * where a table of lambdas would.
   */
  private enum Operation {
    SELECT("Chooses and computes columns."),
    WHERE("Keeps the rows for which a condition is true."),
    GROUP("Gives a row for each value of some columns."),
    ORDER_BY("Sorts the rows."),
    JOIN("Joins one asset with others."),
    UNION("Puts the rows of assets together."),
    INTERSECT("Keeps the rows that all assets have."),
    EXCEPT("Keeps the rows of left that right lacks."),
    DISTINCT("Removes repeated rows."),
    LIMIT("Keeps the first rows."),
    ADD_COLUMNS("Adds or replaces columns."),
    DROP_COLUMNS("Removes columns."),
    RENAME_COLUMNS("Renames columns."),
    CAST_COLUMNS("Gives columns other types. A value that does not fit becomes NULL."),
    WINDOW("Adds window functions."),
    PIVOT("Turns the values of a column into columns."),
    UNPIVOT("Turns columns into rows."),
    FLATTEN("Turns the fields of structs into columns."),
    SAMPLE("Keeps a random share of the rows."),
    CONDITIONAL("Adds a column from the first true branch."),
    SPLIT("Divides the rows between two new assets."),
    SQL("Runs a query."),
    ROLLUP("Groups with subtotals."),
    CUBE("Groups by every subset of some columns."),
    SCD2("Keeps the history of a dimension."),
    ENRICH("Adds the response of an HTTP call for each key."),
    SCHEMA_ENFORCE("Holds the columns to a declared schema."),
    ASSERTION("Checks the rows on their way."),
    REPARTITION("Divides the rows into parts."),
    COALESCE("Lowers the number of parts."),
    CUSTOM("Applies a component that is written in Java."),
    OFFSET("Skips the first rows."),
    TAIL("Keeps the last rows."),
    FILL_NA("Replaces NULLs."),
    DROP_NA("Removes rows with NULLs."),
    REPLACE("Replaces values."),
    MERGE("Updates, inserts and deletes rows of target by those of source."),
    PARSE("Turns a column of JSON or CSV text into columns."),
    AS_OF_JOIN("Joins each row with the closest one in time."),
    LATERAL_JOIN("Joins each row with steps that may name its columns."),
    TRANSPOSE("Swaps rows and columns."),
    GROUPING_SETS("Groups by each of some sets of columns."),
    DESCRIBE("Gives statistics of columns."),
    CROSSTAB("Counts each pair of values of two columns."),
    HINT("Advises the engine. It changes no row.");

    private final String description;

    Operation(String description) {
      this.description = description;
    }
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

  /** Reads every operation from a stand-in for an entry. */
  public static void describe(ValueSchema entry) {
    OPERATIONS.forEach(
        (key, operation) ->
            read(
                operation,
                new Origin(key, Span.NONE),
                entry.alternative(key).described(operation.description)));
  }

  /** Reads the operation of an entry whose other fields have been asked for. */
  public static Optional<Source> read(Origin origin, Fields entry) {
    List<String> keys =
        entry.unasked().stream().filter(key -> isMeantAsOperation(key, entry)).toList();
    if (keys.isEmpty()) {
      entry.lacks(
          ErrorCode.OPERATION_COUNT, "has no operation, such as `select` or `where`", "template");
    }
    List<Source> steps = new ArrayList<>();
    for (String key : keys) {
      Value body = entry.required(key);
      Operation operation = OPERATIONS.get(key);
      if (operation == null) {
        rejectUnknown(key, body);
        continue;
      }
      steps.add(read(operation, origin, body));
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

  private static Source read(Operation operation, Origin origin, Value body) {
    return body.object(fields -> read(operation, new Step(origin, fields)));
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
