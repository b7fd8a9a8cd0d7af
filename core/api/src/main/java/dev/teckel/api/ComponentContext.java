package dev.teckel.api;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnOrExpression;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.columns.Select;
import dev.teckel.model.source.rows.Where;
import dev.teckel.model.type.StructType;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What a {@link Component} is given for one {@code custom} step. Errors point at that step. */
public interface ComponentContext {
  /** The asset that the step reads. */
  AssetRef input();

  /** The step's options, over those that {@code config.components} gives the component. */
  Map<String, String> options();

  /** The columns of the input, or of a step that was added. */
  StructType schema(AssetRef asset);

  /** Parses an expression, which may end in {@code as name}. */
  Expression expression(String text);

  /**
   * Adds any transformation but {@code split}, {@code assertion}, {@code enrich} and {@code
   * custom}.
   *
   * @param step makes the transformation from the origin that it must carry
   */
  AssetRef add(Function<Origin, Source> step);

  /** Passes a warning to the user. */
  void warn(String message);

  /** Adds a {@code select} of expressions. */
  default AssetRef select(AssetRef from, List<String> expressions) {
    List<ColumnOrExpression> columns =
        expressions.stream().map(this::expression).map(ColumnOrExpression::of).toList();
    return add(origin -> new Select(origin, from, columns));
  }

  /** Adds a {@code where}. */
  default AssetRef where(AssetRef from, String condition) {
    return add(origin -> new Where(origin, from, expression(condition)));
  }

  /** A column's name as an expression spells it, whatever characters it holds. */
  static String quoteName(String column) {
    return "`" + column.replace("`", "``") + "`";
  }

  /** Text as a string literal, whatever characters it holds. */
  static String quoteText(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
