package dev.teckel.internal.plan.value;

import static dev.teckel.internal.plan.scalar.Composites.field;
import static dev.teckel.internal.plan.scalar.Composites.struct;
import static dev.teckel.internal.plan.scalar.Composites.structFrom;
import static dev.teckel.internal.plan.scalar.Composites.transform;
import static dev.teckel.internal.plan.scalar.Scalars.nullOf;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The fields of structs, by name. */
public final class Structs {
  private Structs() {}

  /** A field of a struct, of each struct of an array, or a value of a map with string keys. */
  public static Scalar member(Scalar value, String name, Origin at) {
    if (value.type() instanceof StructType struct) {
      return field(value, position(struct.names(), name, at));
    }
    if (value.type() instanceof ArrayType array && array.element() instanceof StructType) {
      return transform(value, (item, position) -> member(item, name, at));
    }
    if (value.type() instanceof MapType map && map.key() == STRING) {
      return Sequences.at(value, text(name), at);
    }
    throw Problems.invalid(
        at,
        ErrorCode.UNKNOWN_STRUCT_FIELD,
        "asks for the field `" + name + "` of a value of the type " + value.type(),
        "only a struct has fields; read JSON text with from_json, and a variant with variant_get");
  }

  /** A member of a member, and so on. */
  public static Scalar members(Scalar value, List<String> path, Origin at) {
    Scalar reached = value;
    for (String name : path) {
      reached = member(reached, name, at);
    }
    return reached;
  }

  /**
   * The type of a column that holds the values of two others, with the fields of structs paired by
   * name.
   *
   * @param fill whether a field may be on one side only
   */
  public static Optional<DataType> stackedByName(DataType a, DataType b, boolean fill) {
    if (a instanceof ArrayType x && b instanceof ArrayType y) {
      return stackedByName(x.element(), y.element(), fill).map(ArrayType::new);
    }
    if (!(a instanceof StructType x && b instanceof StructType y)) {
      return Coercion.stacked(a, b);
    }
    List<StructType.Field> fields = new ArrayList<>();
    List<StructType.Field> unpaired = new ArrayList<>(y.fields());
    for (StructType.Field field : x.fields()) {
      Optional<StructType.Field> other = partner(field.name(), x, y).map(y.fields()::get);
      other.ifPresent(unpaired::remove);
      Optional<DataType> type =
          other.isPresent()
              ? stackedByName(field.type(), other.get().type(), fill)
              : Optional.of(field.type()).filter(unused -> fill);
      if (type.isEmpty()) {
        return Optional.empty();
      }
      fields.add(new StructType.Field(field.name(), type.get()));
    }
    fields.addAll(unpaired);
    return fill || unpaired.isEmpty() ? Optional.of(new StructType(fields)) : Optional.empty();
  }

  /**
   * A cast that pairs the fields of structs by name, and gives NULL for one that the value lacks.
   */
  public static Scalar castByName(Scalar value, DataType type, Origin at) {
    if (value.type().equals(type)) {
      return value;
    }
    if (value.type() instanceof ArrayType && type instanceof ArrayType array) {
      return transform(value, (item, position) -> castByName(item, array.element(), at));
    }
    if (!(value.type() instanceof StructType own && type instanceof StructType wanted)) {
      return Casts.cast(value, type, at);
    }
    return structFrom(
        value,
        wanted,
        (v, i) ->
            partner(wanted.names().get(i), wanted, own)
                .map(place -> castByName(field(v, place), wanted.fields().get(i).type(), at))
                .orElse(nullOf(wanted.fields().get(i).type())));
  }

  /**
   * Where a field of one struct stands in another. A name in another case counts only if it has no
   * exact partner itself.
   */
  public static Optional<Integer> partner(String name, StructType own, StructType other) {
    List<String> names = other.names();
    return Names.matches(name, names).stream()
        .filter(i -> names.get(i).equals(name) || !own.names().contains(names.get(i)))
        .findFirst();
  }

  public static int position(List<String> names, String name, Origin at) {
    List<Integer> found = Names.matches(name, names);
    if (found.size() == 1) {
      return found.get(0);
    }
    Diagnostic problem =
        Problems.about(
            at,
            ErrorCode.UNKNOWN_STRUCT_FIELD,
            "asks for the field `"
                + name
                + "`, which "
                + (found.isEmpty() ? "the struct does not have" : "fits several"));
    throw TeckelException.invalid(
        Names.suggest(
            problem.withHelp("its fields are " + String.join(", ", names)),
            name,
            found.isEmpty() ? names : List.of()));
  }
}
