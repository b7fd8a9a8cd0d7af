package dev.teckel.internal.plan.lower;

import static dev.teckel.internal.plan.scalar.Composites.elementType;
import static dev.teckel.internal.plan.scalar.Composites.field;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Sequences;
import dev.teckel.model.source.reshape.Flatten;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.List;

/** Walks each column down to its leaves, adding rows at each array that it is to explode. */
final class FlattenLowering {
  private final Flatten step;
  private final Projection leaves = new Projection();
  private final List<Column> columns = new ArrayList<>();
  private Relation rows;

  private FlattenLowering(Flatten step, Relation input) {
    this.step = step;
    this.rows = input;
  }

  static Relation lower(Flatten step, Scope scope) {
    Relation input = scope.relation(step.from());
    FlattenLowering lowering = new FlattenLowering(step, input);
    for (Column column : input.columns().all()) {
      if (lowering.opens(column.type())) {
        lowering.descend(column.name(), column.symbol());
      } else {
        lowering.columns.add(column);
      }
    }
    return lowering.leaves.show(lowering.rows, lowering.columns);
  }

  private boolean opens(DataType type) {
    return type instanceof StructType || (step.explodeArrays() && type instanceof ArrayType);
  }

  private void descend(String name, Scalar value) {
    if (!opens(value.type())) {
      columns.add(leaves.column(name, value));
    } else if (value.type() instanceof StructType struct) {
      for (int i = 0; i < struct.fields().size(); i++) {
        descend(name + step.separator() + struct.fields().get(i).name(), field(value, i));
      }
    } else {
      Symbol element = new Symbol(elementType(value));
      rows =
          rows.unnest(step.outer() ? Sequences.orOneNull(value) : value, element, new Symbol(LONG));
      descend(name, element);
    }
  }
}
