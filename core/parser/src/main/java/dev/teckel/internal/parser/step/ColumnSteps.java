package dev.teckel.internal.parser.step;

import dev.teckel.internal.parser.expr.EmptyFrames;
import dev.teckel.internal.parser.read.ExpressionValues;
import dev.teckel.internal.parser.read.Fields;
import dev.teckel.internal.parser.read.Value;
import dev.teckel.internal.parser.read.YamlConstants;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.expr.Frame;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnDefinition;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.ColumnOrExpression;
import dev.teckel.model.source.SchemaColumn;
import dev.teckel.model.source.SortColumn;
import dev.teckel.model.source.columns.AddColumns;
import dev.teckel.model.source.columns.CastColumns;
import dev.teckel.model.source.columns.Conditional;
import dev.teckel.model.source.columns.DropColumns;
import dev.teckel.model.source.columns.FillNa;
import dev.teckel.model.source.columns.Parse;
import dev.teckel.model.source.columns.RenameColumns;
import dev.teckel.model.source.columns.Replace;
import dev.teckel.model.source.columns.SchemaEnforce;
import dev.teckel.model.source.columns.Select;
import dev.teckel.model.source.columns.Window;
import java.util.List;
import java.util.Optional;

/** The transformations that change columns and keep the rows. */
final class ColumnSteps {
  private ColumnSteps() {}

  static Select select(Step step) {
    AssetRef from = step.from();
    Value listed = step.fields().required("columns");
    List<ColumnOrExpression> columns =
        listed.nonEmptyList(entry -> ExpressionValues.columnOrExpression(entry, true));
    return new Select(
        step.origin(),
        from,
        columns,
        columns.stream()
            .flatMap(entry -> entry.expression().stream())
            .flatMap(entry -> ExpressionValues.views(entry, listed).stream())
            .toList());
  }

  static AddColumns addColumns(Step step) {
    return new AddColumns(
        step.origin(),
        step.from(),
        step.fields().objects("columns", fields -> definition(fields, "name")));
  }

  private static ColumnDefinition definition(Fields fields, String nameKey) {
    return new ColumnDefinition(
        fields.required(nameKey).column(),
        ExpressionValues.expression(fields.required("expression")));
  }

  static DropColumns dropColumns(Step step) {
    return new DropColumns(step.origin(), step.from(), step.columns("columns"));
  }

  static RenameColumns renameColumns(Step step) {
    return new RenameColumns(
        step.origin(),
        step.from(),
        step.fields()
            .required("mappings")
            .described("From old names to new ones.")
            .nonEmptyEntries((from, to) -> new RenameColumns.Mapping(from.column(), to.column())));
  }

  static CastColumns castColumns(Step step) {
    return new CastColumns(
        step.origin(),
        step.from(),
        step.fields()
            .objects(
                "columns",
                fields ->
                    new CastColumns.Target(
                        fields.required("name").column(),
                        ExpressionValues.type(fields.required("targetType")))));
  }

  static Window window(Step step) {
    Fields fields = step.fields();
    AssetRef from = step.from();
    List<ColumnName> partitionBy = step.columns("partitionBy");
    List<SortColumn> orderBy = fields.list("orderBy", RowSteps::sortColumn);
    return new Window(
        step.origin(),
        from,
        partitionBy,
        orderBy,
        fields
            .optional("frame")
            .flatMap(frame -> frame.object(parts -> frame(parts, orderBy.size()))),
        fields.objects("functions", function -> definition(function, "alias")));
  }

  private static Optional<Frame> frame(Fields fields, int sortKeys) {
    Frame.Unit unit = fields.choice("type", Frame.Unit.RANGE);
    Optional<Frame.Bound> start = bound(fields, "start", Frame.Edge.UNBOUNDED_PRECEDING);
    Optional<Frame.Bound> end = bound(fields, "end", Frame.Edge.CURRENT_ROW);
    if (start.isEmpty()
        || end.isEmpty()
        || fields.optional("type").filter(Value::isBroken).isPresent()) {
      return Optional.empty();
    }
    Frame frame = new Frame(unit, start.get(), end.get());
    EmptyFrames.flaw(frame, sortKeys)
        .ifPresent(
            flaw -> fields.owner().reject(ErrorCode.FIELD, "has a window frame that " + flaw));
    return Optional.of(frame);
  }

  private static Optional<Frame.Bound> bound(Fields fields, String key, Frame.Edge otherwise) {
    return fields
        .optional(key)
        .map(ExpressionValues::bound)
        .orElse(Optional.of(new Frame.Bound(otherwise, Optional.empty())));
  }

  static Conditional conditional(Step step) {
    return new Conditional(
        step.origin(),
        step.from(),
        step.column("outputColumn"),
        step.fields()
            .objects(
                "branches",
                branch ->
                    new Conditional.Branch(
                        ExpressionValues.expression(branch.required("condition")),
                        ExpressionValues.expression(branch.required("value")))),
        step.fields().optional("otherwise").map(ExpressionValues::expression));
  }

  static SchemaEnforce schemaEnforce(Step step) {
    return new SchemaEnforce(
        step.origin(),
        step.from(),
        step.fields().choice("mode", SchemaEnforce.Mode.STRICT),
        step.fields().objects("columns", ColumnSteps::schemaColumn));
  }

  private static SchemaColumn schemaColumn(Fields fields) {
    return new SchemaColumn(
        fields.required("name").column(),
        ExpressionValues.type(fields.required("dataType")),
        fields.flag("nullable", true),
        fields.optional("default").map(ExpressionValues::expression));
  }

  static FillNa fillNa(Step step) {
    Fields fields = step.fields();
    AssetRef from = step.from();
    Optional<Value> one = fields.optional("value");
    Optional<Value> each = fields.optional("values");
    if (one.isPresent() && each.isPresent()) {
      one.get()
          .reject(
              ErrorCode.CONFLICTING_FIELDS, "has both `value` and `values`, and can take only one");
    } else if (one.isEmpty() && each.isEmpty()) {
      fields.lacks(ErrorCode.CONFLICTING_FIELDS, "needs `value` or `values`", "value", "values");
    }
    return new FillNa(
        step.origin(),
        from,
        step.optionalColumns("columns"),
        one.map(YamlConstants::nonNull),
        each.map(
                values ->
                    values.nonEmptyEntries(
                        (column, value) ->
                            new FillNa.Fill(column.column(), YamlConstants.nonNull(value))))
            .orElse(List.of()));
  }

  static Replace replace(Step step) {
    return new Replace(
        step.origin(),
        step.from(),
        step.optionalColumns("columns"),
        step.fields()
            .objects(
                "mappings",
                mapping ->
                    new Replace.Mapping(
                        YamlConstants.nonNull(mapping.required("old")),
                        YamlConstants.of(mapping.required("new")))));
  }

  static Parse parse(Step step) {
    Fields fields = step.fields();
    return new Parse(
        step.origin(),
        step.from(),
        step.column("column"),
        fields.required("format").choice(List.of(Parse.Format.values()), ErrorCode.INVALID_CHOICE),
        fields.list("schema", column -> column.object(ColumnSteps::schemaColumn)),
        fields.options());
  }
}
