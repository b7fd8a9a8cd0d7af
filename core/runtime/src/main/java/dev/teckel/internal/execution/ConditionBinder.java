package dev.teckel.internal.execution;

import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Columns;
import dev.teckel.internal.plan.bind.Computation;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.rewrite.SimpleConditions;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Constants;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Condition;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Tells what a condition means on some columns, for code that knows no plan. */
public final class ConditionBinder {
  private final Map<Symbol, String> names = new LinkedHashMap<>();
  private final Relation input;
  private final Origin origin;
  private final Instant now;

  /** The columns that a condition reads, in the order of the schema, and whether it draws lots. */
  public record Facts(List<String> columns, boolean isRandom) {}

  public ConditionBinder(StructType schema, Origin origin, Instant now) {
    this.origin = origin;
    this.now = now;
    List<Column> columns =
        schema.fields().stream()
            .map(field -> Column.of(field.name(), new Symbol(field.type())))
            .toList();
    columns.forEach(column -> names.put(column.symbol(), column.name()));
    input = Relation.oneRow().showing(new Columns(columns, origin.asset()));
  }

  private Computation computation() {
    return new Computation(input, origin, now);
  }

  /** Fails as a step would, if the tree is no condition on these columns. */
  public Facts check(Expr tree) {
    Scalar bound = computation().condition(tree);
    Set<Symbol> read = ScalarFacts.columns(bound);
    return new Facts(
        names.keySet().stream().filter(read::contains).map(names::get).toList(),
        ScalarFacts.varies(bound));
  }

  /** A test that is true of exactly the same rows, if there is one. */
  public Optional<Condition> exact(Expr tree) {
    Scalar bound = computation().condition(tree);
    if (bound instanceof Scalar.Constant constant) {
      return Optional.of(
          Boolean.TRUE.equals(constant.value()) ? Condition.ALWAYS : new Condition.Any(List.of()));
    }
    return SimpleConditions.of(bound)
        .map(
            simple ->
                SourceConditions.of(simple, column -> Objects.requireNonNull(names.get(column))));
  }

  /** The type of a value that an engine must compute; nothing if it is a constant. */
  public Optional<DataType> typeIfComputed(Expr tree) {
    return Optional.of(computation().bind(tree))
        .filter(value -> !(value instanceof Scalar.Constant))
        .map(Scalar::type);
  }

  /** Text as a value of a {@link Condition}, if it is spelled in a usual way. */
  public static Optional<Object> value(String text, DataType type) {
    return Constants.convert(new Scalar.Constant(text, SimpleType.STRING), type)
        .map(constant -> ((Scalar.Constant) constant).value());
  }
}
