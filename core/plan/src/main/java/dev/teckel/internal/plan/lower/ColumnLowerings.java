package dev.teckel.internal.plan.lower;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.internal.parser.tree.QueryParts;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Columns;
import dev.teckel.internal.plan.bind.Computation;
import dev.teckel.internal.plan.bind.Computation.Feature;
import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.expr.SortItem;
import dev.teckel.model.expr.WindowSpec;
import dev.teckel.model.source.ColumnDefinition;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.ColumnOrExpression;
import dev.teckel.model.source.columns.AddColumns;
import dev.teckel.model.source.columns.Conditional;
import dev.teckel.model.source.columns.DropColumns;
import dev.teckel.model.source.columns.RenameColumns;
import dev.teckel.model.source.columns.Select;
import dev.teckel.model.source.columns.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The steps that choose, add, drop and rename columns. */
final class ColumnLowerings {
  /** Words, and none that shows them to be meant as an expression. */
  private static final Pattern PLAIN_NAME =
      Pattern.compile("(?i)(?!.*\\b(?:as|when|is|between)\\b)[\\p{L}\\p{N}_ ]+");

  private ColumnLowerings() {}

  static Relation select(Select step, Scope scope) {
    Relation input = scope.relation(step.from());
    List<Expr> trees =
        step.columns().stream()
            .flatMap(
                entry ->
                    entry
                        .expression()
                        .filter(any -> input.columns().find(entry.name(), scope.origin()).isEmpty())
                        .stream())
            .map(Expression::tree)
            .toList();
    List<QueryParts> subqueries =
        trees.stream().flatMap(tree -> Exprs.subqueries(tree).stream()).toList();
    Computation computation =
        subqueries.isEmpty()
            ? scope.compute(input, Feature.values())
            : scope.queries(subqueries).select(input, trees);
    Projection projection = new Projection();
    List<Column> columns = new ArrayList<>();
    for (ColumnOrExpression entry : step.columns()) {
      columns.addAll(entry(entry, input, computation, projection, scope));
    }
    return projection.show(computation.finish(), columns);
  }

  /** A column if the whole text names one, and otherwise the expression. */
  static List<Column> entry(
      ColumnOrExpression entry,
      Relation input,
      Computation computation,
      Projection projection,
      Scope scope) {
    Optional<Column> column = input.columns().find(entry.name(), scope.origin());
    if (column.isPresent()) {
      return List.of(computation.use(column.get(), entry.name().span()));
    }
    if (entry.expression().isPresent()) {
      return computation.columns(entry.expression().get(), projection);
    }
    boolean misspelt =
        Names.nearest(entry.name().text(), input.columns().names()).isPresent()
            || PLAIN_NAME.matcher(entry.name().text()).matches();
    throw entry
        .problem()
        .filter(problem -> !misspelt)
        .map(TeckelException::invalid)
        .orElseGet(
            () -> input.columns().unknown(entry.name().text(), scope.at(entry.name().span())));
  }

  static Relation add(AddColumns step, Scope scope) {
    Relation rows = scope.relation(step.from());
    for (ColumnDefinition definition : step.columns()) {
      rows = define(rows, definition.name(), definition.expression().tree(), scope);
    }
    return rows;
  }

  static Relation conditional(Conditional step, Scope scope) {
    List<Expr.Case.When> branches =
        step.branches().stream()
            .map(branch -> new Expr.Case.When(branch.condition().tree(), branch.value().tree()))
            .toList();
    return define(
        scope.relation(step.from()),
        step.outputColumn(),
        new Expr.Case(
            Optional.empty(),
            branches,
            step.otherwise().map(Expression::tree),
            step.outputColumn().span()),
        scope);
  }

  private static Relation define(Relation input, ColumnName name, Expr tree, Scope scope) {
    Computation computation = scope.compute(input, Feature.WINDOWS, Feature.GENERATORS);
    Projection projection = new Projection();
    Column column = projection.column(name.text(), computation.bind(tree));
    return projection.show(computation.finish(), Columns.put(input.columns().all(), column));
  }

  static Relation window(Window step, Scope scope) {
    Relation input = scope.relation(step.from());
    WindowSpec window =
        new WindowSpec(
            step.partitionBy().stream().map(name -> scope.reference(input, name)).toList(),
            step.orderBy().stream()
                .map(
                    key ->
                        new SortItem(
                            scope.reference(input, key.column()),
                            key.descending(),
                            key.nullsFirst()))
                .toList(),
            step.frame());
    Computation computation = scope.compute(input, Feature.WINDOWS);
    Projection projection = new Projection();
    List<Column> columns = input.columns().all();
    for (ColumnDefinition function : step.functions()) {
      columns =
          Columns.put(
              columns,
              projection.column(
                  function.name().text(),
                  computation.bindOver(function.expression().tree(), window)));
    }
    return projection.show(computation.finish(), columns).unordered();
  }

  static Relation drop(DropColumns step, Scope scope) {
    Relation input = scope.relation(step.from());
    Set<Column> dropped = new HashSet<>(scope.columns(input, step.columns()));
    return input.showing(
        input.columns().all().stream().filter(column -> !dropped.contains(column)).toList());
  }

  static Relation rename(RenameColumns step, Scope scope) {
    Relation input = scope.relation(step.from());
    Map<Column, Column> renamed = new HashMap<>();
    for (RenameColumns.Mapping mapping : step.mappings()) {
      Column column = scope.column(input, mapping.from());
      if (renamed.put(column, Column.of(mapping.to().text(), column.symbol())) != null) {
        throw scope.invalid(
            mapping.from().span(),
            ErrorCode.DUPLICATE_COLUMN,
            "renames `" + column.name() + "` twice",
            "keep one of the mappings");
      }
    }
    return replacing(input, renamed);
  }

  static Relation replacing(Relation input, Map<Column, Column> replacements) {
    return input.showing(
        input.columns().all().stream()
            .map(column -> replacements.getOrDefault(column, column))
            .toList());
  }
}
