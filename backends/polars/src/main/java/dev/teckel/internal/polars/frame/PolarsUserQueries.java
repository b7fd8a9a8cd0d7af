package dev.teckel.internal.polars.frame;

import static dev.teckel.internal.polars.tree.Tree.helper;

import dev.teckel.internal.bridge.WireTypes;
import dev.teckel.internal.bridge.process.PythonSession;
import dev.teckel.internal.bridge.process.Wire;
import dev.teckel.internal.common.Names;
import dev.teckel.internal.plan.lower.Planning;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.polars.tree.Dtypes;
import dev.teckel.internal.polars.tree.Tree;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The query of an {@code sql} step, in Polars' SQL, which runs in a context of only its views. */
public final class PolarsUserQueries {
  private static final Pattern QUERY =
      Pattern.compile(
          "(?is)(?:[\\s(]|--[^\\n]*+|/\\*(?:(?!/\\*|\\*/).)*+\\*/)*+(?:select|with|values|from|table)\\b");

  /**
   * The table functions, which read files. They are looked for in strings and comments too, so that
   * no difference from Polars' own reading of those can hide one.
   */
  private static final Pattern READS_FILES =
      Pattern.compile("(?i)(read_(?:csv|ipc|json|ndjson|parquet))[\\W_&&[^,)]]*?[(./-]");

  private static final Pattern NO_SUCH_VIEW =
      Pattern.compile("(?:relation|table) '(.*)' (?:was )?not found");

  private PolarsUserQueries() {}

  public static Planning.SqlResult describe(
      Sql step, Map<String, StructType> views, PythonSession session) {
    Origin at = step.origin().at(step.querySpan());
    if (!QUERY.matcher(step.query()).lookingAt()) {
      throw Problems.invalid(
          at, ErrorCode.SYNTAX, "has SQL that is not one read-only query", "write a single SELECT");
    }
    Matcher reader = READS_FILES.matcher(step.query());
    if (reader.find()) {
      throw Problems.invalid(
          at,
          ErrorCode.UNKNOWN_ASSET,
          "calls `" + reader.group(1) + "`, and a query sees nothing but its views",
          "declare an input for the data, and list it under `views`");
    }
    List<Object> shown = new ArrayList<>();
    views.forEach(
        (name, schema) -> shown.add(List.of(name, columns(schema.names(), Dtypes.fields(schema)))));
    Map<?, ?> answer =
        Wire.map(
            session.ask(
                "describe_query", Map.of("query", Map.of("text", step.query(), "views", shown))));
    if (answer.get("refusal") instanceof String kind) {
      throw TeckelException.invalid(
          refusal(kind, Wire.string(answer.get("reason")), at, views.keySet()));
    }
    List<StructType.Field> fields =
        Wire.list(answer.get("columns")).stream().map(pair -> field(Wire.list(pair), at)).toList();
    requireOwnNames(fields, step.query() + views.values(), at);
    return new Planning.SqlResult(new StructType(fields), List.of());
  }

  /** Polars renames the second {@code id} of a result to {@code id:1} or {@code id:table}. */
  private static void requireOwnNames(List<StructType.Field> fields, String written, Origin at) {
    Set<String> earlier = new HashSet<>();
    for (StructType.Field field : fields) {
      String stem = field.name().replaceFirst(":[^:]*$", "");
      if (earlier.contains(stem) && !written.contains(field.name())) {
        throw Problems.invalid(
            at,
            ErrorCode.DUPLICATE_COLUMN,
            "would have two columns named `" + stem + "`",
            "rename one of them with AS, or leave it out");
      }
      earlier.add(field.name());
    }
  }

  private static List<List<Object>> columns(List<String> names, List<DataType> types) {
    return IntStream.range(0, names.size())
        .mapToObj(i -> List.of(names.get(i), WireTypes.of(types.get(i))))
        .toList();
  }

  private static StructType.Field field(List<?> pair, Origin at) {
    String name = Wire.string(pair.get(0));
    return new StructType.Field(
        name,
        WireTypes.read(pair.get(1))
            .orElseThrow(
                () ->
                    Problems.invalid(
                        at,
                        ErrorCode.UNSUPPORTED,
                        "gets the column `"
                            + name
                            + "` as "
                            + Wire.write(pair.get(1))
                            + ", which Teckel has no type for",
                        "cast it in the query")));
  }

  private static Diagnostic refusal(String kind, String reason, Origin at, Set<String> views) {
    Matcher unknown = NO_SUCH_VIEW.matcher(reason);
    if (unknown.find()) {
      return Names.suggest(
          Problems.about(
                  at,
                  ErrorCode.UNKNOWN_ASSET,
                  "reads `" + unknown.group(1) + "`, which is not among its views")
              .withHelp("list the asset under `views`"),
          unknown.group(1),
          List.copyOf(views));
    }
    ErrorCode code =
        switch (kind) {
          case "ColumnNotFoundError" -> ErrorCode.UNKNOWN_COLUMN;
          case "DuplicateError" -> ErrorCode.DUPLICATE_COLUMN;
          case "SQLInterfaceError", "SQLSyntaxError" ->
              reason.startsWith("unsupported function") ? ErrorCode.FUNCTION : ErrorCode.SYNTAX;
          default -> ErrorCode.EXPRESSION_TYPE;
        };
    return Problems.about(at, code, "has a query that Polars refuses")
        .withNote(reason.lines().findFirst().orElse(kind))
        .withHelp(
            "the query is in Polars' SQL, in which case matters in names, and sees only its `views`");
  }

  /** The result, with its columns by position. */
  static Tree frame(Plan.RawSql node, Function<Query, Tree> translate) {
    List<List<Object>> views =
        node.views().stream()
            .map(
                view ->
                    List.of(
                        view.name(),
                        columns(
                            view.columnNames(),
                            view.query().columns().stream().map(Symbol::type).toList()),
                        translate.apply(view.query())))
            .toList();
    return helper(
        "sql",
        node.text(),
        views,
        node.outputs().stream().map(output -> WireTypes.of(output.type())).toList());
  }
}
