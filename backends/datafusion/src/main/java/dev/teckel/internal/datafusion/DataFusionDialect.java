package dev.teckel.internal.datafusion;

import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.MONTH_INTERVAL;

import dev.teckel.internal.plan.node.InputTable;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.sql.Dialect;
import dev.teckel.internal.plan.sql.Dialect.Template;
import dev.teckel.model.type.DataType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** DataFusion's SQL for one statement, which notes what else the statement needs. */
final class DataFusionDialect implements Dialect {

  private final Set<Integer> hostArities = new TreeSet<>();
  private int draws;
  private final List<Object> userQueries = new ArrayList<>();

  Set<Integer> hostArities() {
    return hostArities;
  }

  /** Each before those that read it. */
  List<Object> userQueries() {
    return userQueries;
  }

  @Override
  public String constant(Scalar.Constant constant) {
    return DataFusionSpelling.constant(constant);
  }

  @Override
  public Template template(Scalar.Call call) {
    if (call.op() == Op.HOST) {
      hostArities.add(call.arguments().size() - 1);
    }
    Template template = new DataFusionPrimitives(call).template();
    if (call.op() != Op.UUID && (call.op() != Op.DRAW || !ScalarFacts.varies(call))) {
      return template;
    }
    // DataFusion 55 takes two draws that are spelled alike for one, when it looks for an order.
    return new Template(
        "CASE WHEN random() < " + ++draws + " THEN " + template.pattern() + " END",
        List.of(),
        false);
  }

  @Override
  public String lambda(List<String> parameters, String body) {
    return parameters.get(0) + " -> " + body;
  }

  @Override
  public String let(String variable, String value, String body) {
    return DataFusionSpelling.let(variable, value, body);
  }

  /** The types of a lambda are fixed before those of its operands are coerced. */
  @Override
  public String let(String variable, String value, DataType valueType, String body, DataType type) {
    return let(
        variable, DataFusionSpelling.cast(value, valueType), DataFusionSpelling.cast(body, type));
  }

  /** The function is volatile, so DataFusion neither folds it nor moves a filter through it. */
  @Override
  public String raise(String message, DataType type) {
    return DataFusionSpelling.cast("teckel_fail(" + message + ")", type);
  }

  /** The default frame is a range, which refuses bytes, a time or a struct as its first key. */
  @Override
  public Optional<String> rowNumber(String orderBy) {
    return Optional.of(
        DataFusionSpelling.cast(
            "row_number() OVER (" + orderBy + " ROWS UNBOUNDED PRECEDING)", LONG));
  }

  @Override
  public String sortKey(String column, DataType type) {
    return DataFusionSpelling.key(column, type);
  }

  /**
   * DataFusion 55 moves parts of a condition onto the sides, and leaves a lambda's variables
   * misnumbered.
   */
  @Override
  public boolean hasLetInJoins() {
    return false;
  }

  @Override
  public String existenceJoin(String kind) {
    return "LEFT " + kind;
  }

  @Override
  public String measure(
      Reducer reducer, List<String> arguments, DataType type, Application application) {
    return new DataFusionMeasures(arguments, type, application).sql();
  }

  @Override
  public String offset(Scalar.Constant offset) {
    String number = new BigDecimal(String.valueOf(offset.value())).toPlainString();
    return offset.type() == MONTH_INTERVAL ? "INTERVAL '" + number + "' MONTH" : number;
  }

  @Override
  public String scan(InputTable table, List<Integer> columns, boolean ordinal) {
    throw new IllegalStateException("the bridge turns scans into tables of files");
  }

  @Override
  public List<String> unnest(String array, String element, Optional<String> position) {
    return Stream.concat(
            Stream.of("unnest(" + array + ") AS " + element),
            position
                .map(name -> "unnest(" + DataFusionPrimitives.positions(array) + ") AS " + name)
                .stream())
        .toList();
  }

  @Override
  public String rawSql(Plan.RawSql node, List<String> views) {
    String table = "query" + (userQueries.size() + 1);
    userQueries.add(DataFusionUserQueries.step(table, node, views));
    return "SELECT * FROM " + table;
  }
}
