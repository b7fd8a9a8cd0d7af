package dev.teckel.internal.parser.step;

import dev.teckel.internal.parser.read.Fields;
import dev.teckel.internal.parser.read.Value;
import dev.teckel.internal.parser.read.YamlConstants;
import dev.teckel.model.source.reshape.Crosstab;
import dev.teckel.model.source.reshape.Flatten;
import dev.teckel.model.source.reshape.Pivot;
import dev.teckel.model.source.reshape.Transpose;
import dev.teckel.model.source.reshape.Unpivot;

/** The transformations that turn rows into columns, or columns into rows. */
final class ReshapeSteps {
  private ReshapeSteps() {}

  static Pivot pivot(Step step) {
    return new Pivot(
        step.origin(),
        step.from(),
        step.columns("groupBy"),
        step.column("pivotColumn"),
        step.fields().list("values", Value::text),
        step.aggregates());
  }

  static Unpivot unpivot(Step step) {
    return new Unpivot(
        step.origin(),
        step.from(),
        step.columns("ids"),
        step.columns("values"),
        step.column("variableColumn"),
        step.column("valueColumn"));
  }

  static Flatten flatten(Step step) {
    Fields fields = step.fields();
    return new Flatten(
        step.origin(),
        step.from(),
        fields.text("separator").orElse("_"),
        fields.flag("explodeArrays", false),
        fields.extension("outer").map(YamlConstants::flag).orElse(false));
  }

  static Transpose transpose(Step step) {
    return new Transpose(step.origin(), step.from(), step.optionalColumns("indexColumns"));
  }

  static Crosstab crosstab(Step step) {
    return new Crosstab(step.origin(), step.from(), step.column("col1"), step.column("col2"));
  }
}
