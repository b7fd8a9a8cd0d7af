package dev.teckel.internal.tools.diff;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pairs the columns of two datasets by name, and gives each pair values that can be compared. */
final class ColumnPairs {
  private static final ExprBuilder MAKE = new ExprBuilder(Span.NONE);

  /** A column that both sides have. */
  record Pair(StructType.Field before, StructType.Field after) {
    Expr oldValue() {
      return comparable(before, after.type());
    }

    Expr newValue() {
      return comparable(after, before.type());
    }

    boolean isApproximate() {
      return before.type().isNumeric()
          && after.type().isNumeric()
          && (before.type().isFloating() || after.type().isFloating());
    }
  }

  private final List<Pair> pairs = new ArrayList<>();
  private final List<Difference.ColumnChange> changes = new ArrayList<>();

  ColumnPairs(StructType before, StructType after, DiffSettings settings) {
    List<StructType.Field> left = new ArrayList<>(before.fields());
    left.removeIf(field -> settings.ignores(field.name()));
    for (StructType.Field field : after.fields()) {
      List<Integer> found =
          Names.matches(field.name(), left.stream().map(StructType.Field::name).toList());
      StructType.Field old = found.size() == 1 ? left.get(found.get(0)) : null;
      if (old != null && (old.name().equals(field.name()) || !after.names().contains(old.name()))) {
        left.remove(old);
        pairs.add(new Pair(old, field));
        if (!inOrder(old.type()).equals(inOrder(field.type()))) {
          changes.add(change(field, old.type(), field.type()));
        }
      } else if (!settings.ignores(field.name())) {
        changes.add(change(field, null, field.type()));
      }
    }
    left.forEach(old -> changes.add(change(old, old.type(), null)));
  }

  private static Difference.ColumnChange change(
      StructType.Field field, @Nullable DataType before, @Nullable DataType after) {
    return new Difference.ColumnChange(
        field.name(), Optional.ofNullable(before), Optional.ofNullable(after));
  }

  List<Pair> pairs() {
    return pairs;
  }

  List<String> names() {
    return pairs.stream().map(pair -> pair.after().name()).toList();
  }

  List<Difference.ColumnChange> changes() {
    return changes;
  }

  /** A column's values, in a type that they share with those of another. */
  private static Expr comparable(StructType.Field field, DataType other) {
    DataType type = field.type();
    Expr value = MAKE.column(field.name());
    if (TypeTrees.isNested(type) || type == SimpleType.VARIANT) {
      return MAKE.call("to_json", sorted(value, type, 0));
    }
    if (type.equals(other) && type != SimpleType.STRING) {
      return value;
    }
    if ((type.isNumeric() && other.isNumeric())
        || (type.isDateOrTimestamp() && other.isDateOrTimestamp())) {
      return MAKE.call("coalesce", value, MAKE.cast(MAKE.text(null), other));
    }
    // `1.50` is the double 1.5, but `007` is not the number 7. `concat` lets text be ordered
    // that nearly has another type.
    boolean respelled = other.isNumeric() ? !other.isWhole() : other.isDateOrTimestamp();
    Expr text = MAKE.cast(value, SimpleType.STRING);
    return type == SimpleType.STRING && respelled
        ? MAKE.call("coalesce", MAKE.cast(MAKE.tryCast(value, other), SimpleType.STRING), text)
        : MAKE.call("concat", text, MAKE.text(""));
  }

  /**
   * A value with the fields of its structs and the entries of its maps in the order of their names.
   */
  private static Expr sorted(Expr value, DataType type, int depth) {
    String item = "item " + depth;
    if (type instanceof StructType struct && !struct.fields().isEmpty()) {
      Expr[] fields =
          sorted(struct).fields().stream()
              .flatMap(
                  field ->
                      Stream.of(
                          MAKE.text(field.name()),
                          sorted(
                              new Expr.Field(value, field.name(), Span.NONE), field.type(), depth)))
              .toArray(Expr[]::new);
      return MAKE.when(MAKE.isNotNull(value), MAKE.call("named_struct", fields));
    }
    if (type instanceof ArrayType array && TypeTrees.isNested(array.element())) {
      Expr element = sorted(MAKE.column(item), array.element(), depth + 1);
      return MAKE.call("transform", value, new Expr.Lambda(List.of(item), element, Span.NONE));
    }
    if (type instanceof MapType map) {
      Expr keys = MAKE.call("array_sort", MAKE.call("map_keys", value));
      Expr entry =
          sorted(new Expr.Index(value, MAKE.column(item), Span.NONE), map.value(), depth + 1);
      Expr values = MAKE.call("transform", keys, new Expr.Lambda(List.of(item), entry, Span.NONE));
      return MAKE.call("map_from_arrays", keys, values);
    }
    return value;
  }

  private static StructType sorted(StructType struct) {
    return new StructType(
        struct.fields().stream().sorted(Comparator.comparing(StructType.Field::name)).toList());
  }

  private static DataType inOrder(DataType type) {
    DataType within = TypeTrees.withParts(type, ColumnPairs::inOrder);
    return within instanceof StructType struct ? sorted(struct) : within;
  }
}
