package dev.teckel.internal.plan.host;

import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.retype;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.value.JsonSchemas;
import dev.teckel.internal.plan.value.Regexes;
import dev.teckel.internal.plan.value.Times;
import dev.teckel.internal.plan.value.Zones;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The functions behind {@link Op#HOST}. Each gives NULL for a NULL argument, and where it has no
 * answer.
 */
public enum HostFunction {
  /** Of two decimals around the name of an {@link Op}, and the scale of the result. */
  DECIMAL,
  /** Of bytes in hexadecimal, and Java's name for the algorithm. */
  DIGEST,
  /** Of a string, and {@code upper} or {@code lower}. */
  RECASE,
  /** Of the days from 1970. */
  DATE_TEXT,
  /** Of the shortest digits of a finite number, in any notation. */
  NUMBER_TEXT,
  /** A number without its exponent, if a decimal might hold it. */
  DECIMAL_TEXT,
  /** Base64 without bits after its last byte. */
  BASE64_TEXT,
  /** The regular expression for a pattern of {@code LIKE}. */
  LIKE_PATTERN,
  /** Of the name of a {@link LibraryFunction}, and its arguments. */
  LIBRARY,
  /** Of any string. */
  UUID,
  /** The inside of a JSON string. */
  JSON_ESCAPE,
  /** Of JSON text, and keys with points between: what {@link Idiom#JSON_TEXT_AT} gives. */
  JSON_TEXT_AT,
  /** Like the rest, the primitive of its name, with binaries in hexadecimal. */
  ZONE_OFFSET,
  REMAINDER,
  CHARACTER,
  TRANSLATE,
  UTF8_DECODE,
  REGEX_TEST,
  REGEX_REPLACE,
  REGEX_EXTRACT,
  REGEX_EXTRACT_ALL,
  REGEX_SPLIT,
  JSON_PARSE,
  JSON_FIELDS,
  JSON_ELEMENTS,
  JSON_KEYS,
  JSON_VALUES,
  JSON_STRING,
  JSON_SCHEMA;

  /** A call of this function. */
  public Scalar of(Scalar... strings) {
    return of(List.of(strings));
  }

  public Scalar of(List<Scalar> strings) {
    DataType type =
        switch (this) {
          case REGEX_EXTRACT_ALL, REGEX_SPLIT, JSON_FIELDS, JSON_ELEMENTS, JSON_KEYS, JSON_VALUES ->
              new ArrayType(STRING);
          default -> STRING;
        };
    return op(
        Op.HOST,
        type,
        Stream.concat(Stream.of(text(name())), strings.stream().map(value -> retype(value, STRING)))
            .toList());
  }

  /** A string or a list of strings, for arguments that are not NULL. */
  public Optional<?> apply(List<String> values) {
    String first = values.get(0);
    return switch (this) {
      case DECIMAL ->
          Numerals.exactly(
              new BigDecimal(first),
              Op.valueOf(values.get(1)),
              new BigDecimal(values.get(2)),
              Integer.parseInt(values.get(3)));
      case DIGEST -> Optional.of(digest(first, values.get(1)));
      case RECASE ->
          Optional.of(
              values.get(1).equals("upper") ? first.toUpperCase(Locale.ROOT) : LowerCase.of(first));
      case DATE_TEXT ->
          Optional.of(LocalDate.ofEpochDay(Long.parseLong(first)).toString().replace("+", ""));
      case NUMBER_TEXT -> Optional.of(Numerals.text(first));
      case DECIMAL_TEXT -> Numerals.plain(first);
      case BASE64_TEXT ->
          Optional.of(Base64.getEncoder().encodeToString(Base64.getDecoder().decode(first)));
      case LIBRARY -> LibraryFunction.valueOf(first).apply(values.subList(1, values.size()));
      case LIKE_PATTERN -> Optional.of(Regexes.ofLike(first));
      case UUID -> Optional.of(java.util.UUID.randomUUID().toString());
      case REMAINDER ->
          Optional.of(
              Double.toString(Double.parseDouble(first) % Double.parseDouble(values.get(1))));
      case CHARACTER ->
          Optional.of(Integer.parseInt(first))
              .filter(Character::isValidCodePoint)
              .map(Character::toString);
      case JSON_ESCAPE -> Optional.of(JsonValues.escape(first));
      case ZONE_OFFSET ->
          Zones.parse(values.get(1))
              .map(
                  zone ->
                      Long.toString(
                          zone.getRules()
                                  .getOffset(
                                      Instant.EPOCH.plus(Long.parseLong(first), ChronoUnit.MICROS))
                                  .getTotalSeconds()
                              * Times.SECOND));
      case TRANSLATE -> Optional.of(translate(first, values.get(1), values.get(2)));
      case UTF8_DECODE -> decode(HexFormat.of().parseHex(first));
      case REGEX_TEST ->
          Matches.of(first, values.get(1)).map(matches -> Boolean.toString(matches.any()));
      case REGEX_REPLACE ->
          Matches.of(first, values.get(1)).map(matches -> matches.replace(values.get(2)));
      case REGEX_EXTRACT ->
          Matches.of(first, values.get(1))
              .flatMap(matches -> matches.first(Integer.parseInt(values.get(2))));
      case REGEX_EXTRACT_ALL -> Matches.of(first, values.get(1)).map(Matches::all);
      case REGEX_SPLIT -> Matches.of(first, values.get(1)).map(Matches::split);
      case JSON_PARSE -> JsonValues.compact(first);
      case JSON_FIELDS ->
          JsonValues.members(first).map(members -> members.under(values.subList(1, values.size())));
      case JSON_ELEMENTS, JSON_VALUES -> JsonValues.members(first).map(JsonValues.Members::values);
      case JSON_KEYS -> JsonValues.members(first).map(JsonValues.Members::keys);
      case JSON_TEXT_AT -> JsonValues.textAt(first, List.of(values.get(1).split("\\.", -1)));
      case JSON_STRING -> JsonValues.string(first);
      case JSON_SCHEMA -> JsonSchemas.describe(first, values.get(1));
    };
  }

  private static String digest(String hex, String algorithm) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance(algorithm).digest(HexFormat.of().parseHex(hex)));
    } catch (NoSuchAlgorithmException absent) {
      throw new IllegalStateException("this Java has no " + algorithm, absent);
    }
  }

  private static String translate(String value, String from, String to) {
    List<Integer> old = from.codePoints().boxed().toList();
    int[] replacements = to.codePoints().toArray();
    StringBuilder result = new StringBuilder();
    value
        .codePoints()
        .forEach(
            point -> {
              int position = old.indexOf(point);
              if (position < replacements.length) {
                result.appendCodePoint(position < 0 ? point : replacements[position]);
              }
            });
    return result.toString();
  }

  private static Optional<String> decode(byte[] bytes) {
    return Optional.of(new String(bytes, StandardCharsets.UTF_8))
        .filter(decoded -> Arrays.equals(decoded.getBytes(StandardCharsets.UTF_8), bytes));
  }
}
