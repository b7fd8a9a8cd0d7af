package dev.teckel.internal.plan.value;

import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Composites.struct;
import static dev.teckel.internal.plan.scalar.Composites.structFrom;
import static dev.teckel.internal.plan.scalar.Composites.transform;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.nullOf;
import static dev.teckel.internal.plan.scalar.Scalars.oneOf;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.retype;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;
import static dev.teckel.model.type.SimpleType.VARIANT;

import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.Map;

/**
 * Gives JSON values a type.
 *
 * @param patterns how dates and timestamps are written, by their type, where not as a cast reads
 *     them
 */
public record JsonCast(Fit fit, Map<DataType, DatePattern> patterns, Origin at) {
  /** How a JSON value must fit a type. */
  public enum Fit {
    /** Its kind must be the type's, or it is NULL. */
    KIND,
    /** It is cast, or it is NULL. */
    TRY_CAST,
    /** It is cast, or the run fails. */
    CAST
  }

  public JsonCast(Fit fit, Origin at) {
    this(fit, Map.of(), at);
  }

  public Scalar convert(Scalar variant, DataType type) {
    if (type == VARIANT) {
      return variant;
    }
    if (type == STRING) {
      return Json.string(variant);
    }
    return let(
        variant,
        v -> {
          Scalar result = attempt(v, type);
          if (fit != Fit.CAST) {
            return result;
          }
          Failure failure =
              new Failure(
                  at,
                  ErrorCode.TYPE,
                  "cannot read the JSON value",
                  "as " + type,
                  "use try_variant_get or TRY_CAST to get NULL for such values");
          return coalesce(
              result, when(isNotNull(Json.string(v)), failure.raise(retype(v, STRING), type)));
        });
  }

  /** Reads a number or boolean as what it is, and casts that. */
  private Scalar fromUnquoted(Scalar variant, DataType own, DataType type) {
    return Casts.tryCast(Casts.tryCast(Json.string(variant), own, at), type, at);
  }

  private Scalar attempt(Scalar variant, DataType type) {
    if (type instanceof ArrayType array) {
      return transform(Json.elements(variant), (item, position) -> convert(item, array.element()));
    }
    if (type instanceof MapType map) {
      Scalar values =
          transform(Json.values(variant), (item, position) -> convert(item, map.value()));
      return Casts.tryCast(Maps.lastWins(Json.keys(variant), values), type, at);
    }
    if (type instanceof StructType struct) {
      return structFrom(
          Json.members(variant, struct.names()),
          struct,
          (found, i) -> convert(element(found, whole(i + 1L)), struct.fields().get(i).type()));
    }
    if (type == SimpleType.NULL) {
      return nullOf(type);
    }
    Scalar quoted = Json.opensWith(variant, "\"");
    if (type == BINARY) {
      return when(quoted, op(Op.UNBASE64, BINARY, Json.string(variant)));
    }
    DatePattern pattern = patterns.get(type);
    if (pattern != null) {
      return pattern.parse(Json.string(variant), type);
    }
    Scalar value = Casts.tryCast(Json.string(variant), type, at);
    if (type == TIMESTAMP) {
      return ifElse(quoted, value, fromUnquoted(variant, LONG, type));
    }
    if (fit != Fit.KIND) {
      return type.isNumeric() || type == BOOLEAN
          ? coalesce(
              value,
              when(
                  not(quoted),
                  coalesce(
                      fromUnquoted(variant, DOUBLE, type), fromUnquoted(variant, BOOLEAN, type))))
          : value;
    }
    if (type == BOOLEAN) {
      return when(oneOf(retype(variant, STRING), "true", "false"), value);
    }
    // Numbers that JSON cannot spell, NaN and long decimals, are commonly written as strings.
    return type.isWhole()
        ? when(not(quoted), value)
        : type.isNumeric() ? value : when(quoted, value);
  }
}
