package dev.teckel.internal.runtime.steps;

import dev.teckel.backend.Backend;
import dev.teckel.internal.common.Names;
import dev.teckel.internal.parser.expr.ExpressionPrinter;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnDefinition;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.ColumnOrExpression;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.columns.AddColumns;
import dev.teckel.model.source.columns.DropColumns;
import dev.teckel.model.source.columns.Select;
import dev.teckel.model.source.combine.Join;
import dev.teckel.model.source.combine.JoinType;
import dev.teckel.model.source.rows.Distinct;
import dev.teckel.model.source.rows.Limit;
import dev.teckel.model.source.rows.Where;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.Rows;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A frame under an asset's name, to which steps are applied one after another. Each result keeps
 * the name, so that a user's {@code orders.id} still resolves after steps that the user did not
 * write.
 *
 * @param origin what errors in those steps are blamed on
 */
public record NamedFrame<F>(Backend<F> backend, Origin origin, String name, F frame) {
  private static final Pattern NAME_PART = Pattern.compile("`((?:[^`]|``)*+)`|[^.]+");

  public NamedFrame<F> blaming(Origin newOrigin) {
    return new NamedFrame<>(backend, newOrigin, name, frame);
  }

  /** Another frame under the same name. */
  public NamedFrame<F> with(F other) {
    return new NamedFrame<>(backend, origin, name, other);
  }

  public NamedFrame<F> where(Expr condition) {
    return apply(new Where(origin, reference(), ExprBuilder.expression(condition)));
  }

  public NamedFrame<F> limit(long count) {
    return apply(new Limit(origin, reference(), count));
  }

  public NamedFrame<F> distinct() {
    return apply(new Distinct(origin, reference(), List.of()));
  }

  /** Gives these columns alone, which may all be aggregates. */
  public NamedFrame<F> select(Map<String, Expr> columns) {
    List<ColumnOrExpression> entries = new ArrayList<>();
    columns.forEach(
        (alias, value) ->
            entries.add(
                ColumnOrExpression.of(
                    new Expression(value, Optional.of(alias), ExpressionPrinter.print(value)))));
    return apply(new Select(origin, reference(), entries));
  }

  public NamedFrame<F> add(Map<String, Expr> columns) {
    List<ColumnDefinition> definitions = new ArrayList<>();
    columns.forEach(
        (column, value) ->
            definitions.add(
                new ColumnDefinition(
                    new ColumnName(column, origin.span()), ExprBuilder.expression(value))));
    return columns.isEmpty() ? this : apply(new AddColumns(origin, reference(), definitions));
  }

  public NamedFrame<F> drop(List<String> columns) {
    List<ColumnName> names =
        columns.stream().map(column -> new ColumnName(column, origin.span())).toList();
    return columns.isEmpty() ? this : apply(new DropColumns(origin, reference(), names));
  }

  /** Joins a frame that has none of this one's column names. */
  public NamedFrame<F> join(JoinType type, NamedFrame<F> other, Expr condition) {
    // No asset's name starts with an underscore.
    AssetRef right = new AssetRef("_" + name, origin.span());
    Join join =
        new Join(
            origin,
            reference(),
            List.of(new Join.Target(right, type, List.of(ExprBuilder.expression(condition)))));
    return with(backend.apply(join, Map.of(name, frame, right.name(), other.frame)));
  }

  public StructType schema() {
    return backend.schema(frame);
  }

  public Rows fetch(int limit) {
    return backend.fetch(frame, limit);
  }

  /** Finds the column that a document names, or fails as any step would. */
  public Column column(ColumnName written, StructType schema) {
    List<Integer> matches = Names.matches(written.text(), schema.names());
    if (matches.size() == 1) {
      StructType.Field field = schema.fields().get(matches.get(0));
      return new Column(
          field.name(), field.type(), new ExprBuilder(written.span()).column(field.name()));
    }
    List<String> parts =
        NAME_PART
            .matcher(written.text())
            .results()
            .map(part -> part.group(1) == null ? part.group() : part.group(1).replace("``", "`"))
            .toList();
    Expr path = new Expr.Name(parts.isEmpty() ? List.of(written.text()) : parts, written.span());
    // The backend settles qualifiers, fields and errors, so that those rules are in one place.
    ColumnOrExpression entry =
        new ColumnOrExpression(
            written, Optional.of(ExprBuilder.expression(path)), Optional.empty());
    StructType.Field found =
        apply(new Select(origin, reference(), List.of(entry))).schema().fields().get(0);
    boolean isField =
        parts.size() > 1
            && parts.subList(0, parts.size() - 1).stream()
                .anyMatch(part -> !Names.matches(part, schema.names()).isEmpty());
    return new Column(isField ? String.join(".", parts) : found.name(), found.type(), path);
  }

  /** A column that was found, and the expression that gives it. */
  public record Column(String name, DataType type, Expr value) {}

  private AssetRef reference() {
    return new AssetRef(name, origin.span());
  }

  private NamedFrame<F> apply(Source step) {
    return with(backend.apply(step, Map.of(name, frame)));
  }
}
