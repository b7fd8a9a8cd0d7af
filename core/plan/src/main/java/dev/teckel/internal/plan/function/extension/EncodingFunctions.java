package dev.teckel.internal.plan.function.extension;

import static dev.teckel.internal.plan.function.Definition.scalar;
import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Composites.fields;
import static dev.teckel.internal.plan.scalar.Composites.filter;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.concat;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.isNull;
import static dev.teckel.internal.plan.scalar.Scalars.length;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.letAll;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.remainder;
import static dev.teckel.internal.plan.scalar.Scalars.replace;
import static dev.teckel.internal.plan.scalar.Scalars.resize;
import static dev.teckel.internal.plan.scalar.Scalars.substring;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.BYTE;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.FLOAT;
import static dev.teckel.model.type.SimpleType.INTEGER;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.SHORT;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.plan.function.Definition;
import dev.teckel.internal.plan.function.Invocation;
import dev.teckel.internal.plan.host.LibraryFunction;
import dev.teckel.internal.plan.host.UrlParts;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.internal.plan.value.Texts;
import dev.teckel.internal.plan.value.Times;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Spark's hashes, binaries from text, and URLs. */
public final class EncodingFunctions {
  public static final List<Definition> ALL =
      List.of(
          scalar(
              "sha1|sha(expr)",
              "string",
              "Gives the SHA-1 digest in hexadecimal.",
              call -> LibraryFunction.SHA1.of(hex(call.bytes(0)))),
          scalar(
              "crc32(expr)",
              "long",
              "Gives the CRC-32 checksum.",
              call -> op(Op.PARSE, LONG, LibraryFunction.CRC32.of(hex(call.bytes(0))))),
          scalar(
              "hash(expr...)",
              "integer",
              "Gives Spark's Murmur3 hash, skipping NULLs. It takes no array, map or interval.",
              call -> hash(call, LibraryFunction.HASH, INTEGER)),
          scalar(
              "xxhash64(expr...)",
              "long",
              "Gives Spark's 64-bit hash, of the same values as `hash`.",
              call -> hash(call, LibraryFunction.XXHASH64, LONG)),
          scalar(
              "iceberg_bucket(n, expr)",
              "integer",
              "Gives the value's partition under Iceberg's `bucket(n, expr)`, from 0. `n` is a literal.",
              EncodingFunctions::icebergBucket),
          scalar(
              "unhex(str)",
              "binary",
              "Reads hexadecimal digits; NULL for anything else.",
              call -> unhex(call.string(0))),
          scalar(
              "encode(str, charset)",
              "binary",
              "Gives the bytes of a string. The charset must be `UTF-8`.",
              call -> op(call.choice(1, Map.of("utf-8", Op.UTF8_ENCODE)), BINARY, call.string(0))),
          scalar(
              "decode(bin, charset)",
              "string",
              "Reads bytes as a string. The charset must be `UTF-8`.",
              call ->
                  Casts.cast(call.bytes(0), call.choice(1, Map.of("utf-8", STRING)), call.at())),
          scalar(
              "to_binary(str, format?)",
              "binary",
              "Reads `hex`, which is the default, `base64` or `utf-8`.",
              EncodingFunctions::toBinary),
          GuardFunctions.tried("to_binary", "str, format?", "binary"),
          scalar(
              "is_valid_utf8(expr)",
              "boolean",
              "Tells whether bytes are UTF-8.",
              call ->
                  let(
                      call.bytes(0),
                      bytes ->
                          when(
                              isNotNull(bytes),
                              isNotNull(Casts.tryCast(bytes, STRING, call.at()))))),
          scalar(
              "validate_utf8(expr)",
              "string",
              "Reads bytes as UTF-8, or fails the run.",
              call -> Casts.cast(call.bytes(0), STRING, call.at())),
          GuardFunctions.tried("validate_utf8", "expr", "string"),
          scalar(
              "url_encode(str)",
              "string",
              "Encodes as a web form does, with `+` for a space.",
              call -> LibraryFunction.URL_ENCODE.of(call.string(0))),
          scalar(
              "url_decode(str)",
              "string",
              "Undoes `url_encode`.",
              call ->
                  Casts.orFail(
                      call.string(0),
                      string -> LibraryFunction.URL_DECODE.of(string),
                      call.rejects(
                          "which has a broken % escape",
                          "use try_url_decode to get NULL for such values"))),
          GuardFunctions.tried("url_decode", "str", "string"),
          scalar(
              "parse_url(url, part, key?)",
              "string",
              "Gives the `PROTOCOL`, `AUTHORITY`, `USERINFO`, `HOST`, `FILE`, `PATH`, `REF` or `QUERY` of a URL, or one key of its query.",
              EncodingFunctions::urlPart),
          GuardFunctions.tried("parse_url", "url, part, key?", "string"));

  private EncodingFunctions() {}

  private static Scalar hex(Scalar bytes) {
    return op(Op.HEX, STRING, bytes);
  }

  private static Scalar unhex(Scalar string) {
    return op(Op.UNBASE64, BINARY, LibraryFunction.UNHEX.of(string));
  }

  private static Scalar toBinary(Invocation call) {
    UnaryOperator<Scalar> hex =
        string ->
            Casts.orFail(
                string,
                EncodingFunctions::unhex,
                call.rejects(
                    "which is not hexadecimal", "use try_to_binary to get NULL for such values"));
    UnaryOperator<Scalar> utf8 = string -> op(Op.UTF8_ENCODE, BINARY, string);
    UnaryOperator<Scalar> base64 = string -> call.invoke("unbase64", string);
    return (call.has(1)
            ? call.choice(1, Map.of("hex", hex, "utf-8", utf8, "utf8", utf8, "base64", base64))
            : hex)
        .apply(call.string(0));
  }

  private static Scalar hash(Invocation call, LibraryFunction function, DataType type) {
    return letAll(
        call.values(),
        values ->
            op(
                Op.PARSE,
                type,
                function.of(
                    call.from(0, i -> hashed(call, i, values.get(i))).stream()
                        .flatMap(List::stream)
                        .toList())));
  }

  /** A value as those that Spark hashes in its place. */
  private static List<Scalar> hashed(Invocation call, int index, Scalar value) {
    DataType type = value.type();
    if (type instanceof StructType) {
      return fields(value).stream().flatMap(field -> hashed(call, index, field).stream()).toList();
    }
    if (type instanceof DecimalType decimal) {
      return LibraryFunction.typed(
          op(
              Op.PARSE,
              decimal.precision() <= 18 ? LONG : new DecimalType(DecimalType.MAX_PRECISION, 0),
              unscaled(value)));
    }
    if (type.isDateOrTimestamp()) {
      return LibraryFunction.typed(
          type == DATE ? resize(Times.days(value), INTEGER) : Times.micros(value));
    }
    if (List.of(SimpleType.NULL, BOOLEAN, BYTE, SHORT, INTEGER).contains(type)) {
      return LibraryFunction.typed(Casts.cast(value, INTEGER, call.at()));
    }
    if (!List.of(LONG, FLOAT, DOUBLE, STRING, BINARY).contains(type)) {
      throw call.needs(
          index, "a number, string, binary, boolean, date or timestamp, or a struct of them");
    }
    return LibraryFunction.typed(value);
  }

  private static Scalar unscaled(Scalar decimal) {
    return replace(Texts.of(decimal), ".", "");
  }

  private static Scalar icebergBucket(Invocation call) {
    long buckets = call.constantCount(0, 1, 1);
    Scalar value = call.value(1);
    DataType type = value.type();
    Scalar hash;
    if (type instanceof DecimalType) {
      hash = LibraryFunction.ICEBERG_HASH.of(unscaled(value), text("decimal"));
    } else if (type.isWhole() || type.isDateOrTimestamp() || type == SimpleType.TIME) {
      Scalar number =
          type.isWhole() ? value : type == DATE ? Times.days(value) : Times.micros(value);
      hash = LibraryFunction.ICEBERG_HASH.of(Texts.of(number), text("long"));
    } else if (List.of(SimpleType.NULL, STRING, BINARY).contains(type)) {
      hash = LibraryFunction.ICEBERG_HASH.of(hex(call.bytes(1)), text("binary"));
    } else {
      throw call.needs(1, "a whole number, decimal, string, binary, date, time or timestamp");
    }
    return resize(remainder(op(Op.PARSE, LONG, hash), buckets), INTEGER);
  }

  private static Scalar urlPart(Invocation call) {
    String part = call.constantText(1);
    if (!UrlParts.NAMES.contains(part) || (call.has(2) && !part.equals("QUERY"))) {
      throw call.needs(
          1,
          call.has(2)
              ? "'QUERY' where a key follows"
              : "one of " + String.join(", ", UrlParts.NAMES));
    }
    return let(
        call.string(0),
        url -> {
          Function<String, Scalar> get = name -> LibraryFunction.PARSE_URL.of(url, text(name));
          // Every URL has a path or a protocol.
          Scalar broken =
              and(isNotNull(url), isNull(coalesce(get.apply("PATH"), get.apply("PROTOCOL"))));
          Scalar found =
              coalesce(
                  get.apply(part),
                  when(
                      broken,
                      call.rejects(
                              "which is no URL", "use try_parse_url to get NULL for such values")
                          .raise(url, STRING)));
          return call.has(2) ? parameter(found, call.string(2)) : found;
        });
  }

  private static Scalar parameter(Scalar query, Scalar key) {
    return let(
        concat(key, text("=")),
        prefix ->
            substring(
                element(
                    filter(
                        op(Op.SPLIT, new ArrayType(STRING), query, text("&")),
                        (pair, position) -> op(Op.STARTS_WITH, BOOLEAN, pair, prefix)),
                    whole(1)),
                plus(length(prefix), 1),
                whole(Integer.MAX_VALUE)));
  }
}
