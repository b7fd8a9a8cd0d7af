package dev.teckel.internal.plan.value;

import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.compact;
import static dev.teckel.internal.plan.scalar.Scalars.concat;
import static dev.teckel.internal.plan.scalar.Scalars.element;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.join;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.nullOf;
import static dev.teckel.internal.plan.scalar.Scalars.oneOf;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.retype;
import static dev.teckel.internal.plan.scalar.Scalars.size;
import static dev.teckel.internal.plan.scalar.Scalars.startsWith;
import static dev.teckel.internal.plan.scalar.Scalars.struct;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.transform;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.VARIANT;

import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** JSON text and variants, which are the same thing in compact form. */
public final class Json {
  private static final Pattern STEP =
      Pattern.compile("\\.([^.\\[]+)|\\['([^']*)'\\]|\\[\"([^\"]*)\"\\]|\\[(\\d{1,9}|\\*)\\]");
  private static final DataType VARIANTS = new ArrayType(VARIANT);

  /** How a JSON value must fit a type. */
  public enum Fit {
    /** Its kind must be the type's, or it is NULL. */
    KIND,
    /** It is cast, or it is NULL. */
    TRY_CAST,
    /** It is cast, or the run fails. */
    CAST
  }

  private Json() {}

  /** NULL for text that is not JSON. */
  public static Scalar parse(Scalar string) {
    return op(Op.JSON_PARSE, VARIANT, string);
  }

  public static Scalar string(Scalar variant) {
    return op(Op.JSON_STRING, STRING, variant);
  }

  public static Scalar opensWith(Scalar variant, String character) {
    return startsWith(retype(variant, STRING), character);
  }

  /** An array of the members with the given keys; NULL for what is no object. */
  public static Scalar members(Scalar variant, List<String> keys) {
    return let(
        variant,
        v ->
            when(
                opensWith(v, "{"),
                op(
                    Op.JSON_FIELDS,
                    VARIANTS,
                    Stream.concat(Stream.of(v), keys.stream().map(Scalars::text)).toList())));
  }

  public static Scalar elements(Scalar variant) {
    return let(variant, v -> when(opensWith(v, "["), op(Op.JSON_ELEMENTS, VARIANTS, v)));
  }

  public static Scalar keys(Scalar variant) {
    return let(variant, v -> when(opensWith(v, "{"), op(Op.JSON_KEYS, new ArrayType(STRING), v)));
  }

  public static Scalar values(Scalar variant) {
    return let(variant, v -> when(opensWith(v, "{"), op(Op.JSON_VALUES, VARIANTS, v)));
  }

  /**
   * What a path such as {@code $.a[0]} leads to. {@code [*]} gathers what the rest of the path
   * finds in every element.
   */
  public static Scalar follow(Scalar variant, String path, Origin at) {
    if (!path.startsWith("$")) {
      throw badPath(path, at);
    }
    Matcher step = STEP.matcher(path);
    Scalar reached = variant;
    for (int from = 1; from < path.length(); from = step.end()) {
      if (!step.region(from, path.length()).lookingAt()) {
        throw badPath(path, at);
      }
      String index = step.group(4);
      if ("*".equals(index)) {
        String rest = "$" + path.substring(step.end());
        return let(
            compact(transform(elements(reached), (item, position) -> follow(item, rest, at))),
            found ->
                when(
                    less(whole(0), size(found)),
                    retype(
                        concat(
                            text("["),
                            join(
                                transform(found, (item, position) -> retype(item, STRING)),
                                text(",")),
                            text("]")),
                        VARIANT)));
      }
      String key =
          Stream.of(step.group(1), step.group(2), step.group(3))
              .filter(Objects::nonNull)
              .findFirst()
              .orElse("");
      reached =
          index == null
              ? element(members(reached, List.of(key)), whole(1))
              : element(elements(reached), whole(Long.parseLong(index) + 1));
    }
    return reached;
  }

  private static TeckelException badPath(String path, Origin at) {
    return Problems.mistyped(
        at,
        "has `" + path + "`, which is not a JSON path",
        "write a path such as `$.items[0].name` or `$['unit price']`");
  }

  public static Scalar convert(Scalar variant, DataType type, Fit fit, Origin at) {
    if (type == VARIANT) {
      return variant;
    }
    if (type == STRING) {
      return string(variant);
    }
    return let(
        variant,
        v -> {
          Scalar result = attempt(v, type, fit, at);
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
              result, when(isNotNull(string(v)), failure.raise(retype(v, STRING), type)));
        });
  }

  private static Scalar attempt(Scalar variant, DataType type, Fit fit, Origin at) {
    if (type instanceof ArrayType array) {
      return transform(
          elements(variant), (item, position) -> convert(item, array.element(), fit, at));
    }
    if (type instanceof MapType map) {
      Scalar values =
          transform(values(variant), (item, position) -> convert(item, map.value(), fit, at));
      return Casts.tryCast(Maps.lastWins(keys(variant), values), type, at);
    }
    if (type instanceof StructType struct) {
      return let(
          members(variant, struct.names()),
          found ->
              when(
                  isNotNull(found),
                  struct(
                      struct.names(),
                      IntStream.range(0, struct.fields().size())
                          .mapToObj(
                              i ->
                                  convert(
                                      element(found, whole(i + 1L)),
                                      struct.fields().get(i).type(),
                                      fit,
                                      at))
                          .toList())));
    }
    if (type == SimpleType.NULL) {
      return nullOf(type);
    }
    Scalar quoted = opensWith(variant, "\"");
    if (type == BINARY) {
      return when(quoted, op(Op.UNBASE64, BINARY, string(variant)));
    }
    Scalar value = Casts.tryCast(string(variant), type, at);
    if (fit != Fit.KIND) {
      return type.isWhole()
          ? coalesce(
              value,
              when(
                  not(quoted), Casts.tryCast(Casts.tryCast(string(variant), DOUBLE, at), type, at)))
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
