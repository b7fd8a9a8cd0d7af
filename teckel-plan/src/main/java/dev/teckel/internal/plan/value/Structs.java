package dev.teckel.internal.plan.value;

import static dev.teckel.internal.plan.scalar.Scalars.field;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.transform;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.StructType;
import java.util.List;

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
