package dev.teckel.internal.tools.diff;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Pairs the columns of two datasets by name, and gives each pair values that can be compared. */
final class ColumnPairs {

  /** A column that both sides have. Its numbers are compared as text if no type holds them all. */
  record Pair(StructType.Field before, StructType.Field after, boolean asText) {
    Expr oldValue() {
      return ComparableValues.of(before, after.type(), asText);
    }

    Expr newValue() {
      return ComparableValues.of(after, before.type(), asText);
    }

    boolean isApproximate() {
      return before.type().isNumeric()
          && after.type().isNumeric()
          && (before.type().isFloating() || after.type().isFloating());
    }
  }

  private final List<Pair> pairs = new ArrayList<>();
  private final List<Difference.ColumnChange> changes = new ArrayList<>();

  ColumnPairs(NamedFrame<?> oldRows, NamedFrame<?> newRows, DiffSettings settings) {
    StructType after = newRows.schema();
    List<StructType.Field> left = new ArrayList<>(oldRows.schema().fields());
    left.removeIf(field -> settings.ignores(field.name()));
    for (StructType.Field field : after.fields()) {
      List<Integer> found =
          Names.matches(field.name(), left.stream().map(StructType.Field::name).toList());
      StructType.Field old = found.size() == 1 ? left.get(found.get(0)) : null;
      if (old != null && (old.name().equals(field.name()) || !after.names().contains(old.name()))) {
        left.remove(old);
        Pair pair = new Pair(old, field, false);
        boolean lossy =
            !(settings.tolerance() > 0 && pair.isApproximate())
                && (ComparableValues.losesDigits(oldRows, old, field.type())
                    || ComparableValues.losesDigits(newRows, field, old.type()));
        pairs.add(new Pair(old, field, lossy));
        if (!ComparableValues.inOrder(old.type()).equals(ComparableValues.inOrder(field.type()))) {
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
}
