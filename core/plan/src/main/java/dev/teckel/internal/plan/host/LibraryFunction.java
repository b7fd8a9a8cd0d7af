package dev.teckel.internal.plan.host;

import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.concat;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.value.Texts;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;

/**
 * The functions of Spark that no primitives express. Java computes them for every engine but Spark,
 * which has its own. Arguments and results are strings, with binaries in hexadecimal. Each gives
 * NULL for a NULL argument, and where it has no answer.
 */
public enum LibraryFunction {
  BIN,
  /** Like the next two, of whole numbers with commas between them. */
  BIT_AND,
  BIT_OR,
  BIT_XOR,
  /** Like the next two, of a number, a distance, and the name of the number's type. */
  SHIFTLEFT,
  SHIFTRIGHT,
  SHIFTRIGHTUNSIGNED,
  /**
   * Like the next two, of a number, a constant scale or format, and the name of the number's type.
   */
  BROUND,
  FORMAT_NUMBER,
  TO_CHAR,
  TO_NUMBER,
  /** Of a constant format, and {@link #typed} values. */
  FORMAT_STRING,
  /** Like the next, of {@link #typed} values. */
  HASH,
  XXHASH64,
  /** Of a value, and {@code long}, {@code decimal} or {@code binary}. It gives 31 bits. */
  ICEBERG_HASH,
  SHA1,
  CRC32,
  /** Where the first of the longest runs ends, from 1, among words with commas between them. */
  LONGEST_RUN,
  /** Gives Base64. */
  UNHEX,
  LEVENSHTEIN,
  SUBSTRING_INDEX,
  /** Of a string and four constants, of which an empty one keeps its kind of character. */
  MASK,
  URL_ENCODE,
  URL_DECODE,
  PARSE_URL;

  /** A call of this function. */
  public Scalar of(Scalar... strings) {
    return of(List.of(strings));
  }

  public Scalar of(List<Scalar> strings) {
    return HostFunction.LIBRARY.of(
        Stream.concat(Stream.of(text(name())), strings.stream()).toList());
  }

  /**
   * A value that may be NULL, as two arguments: the name of its type, and {@code =} before its
   * text, or nothing.
   */
  public static List<Scalar> typed(Scalar value) {
    Scalar written = value.type() == BINARY ? op(Op.HEX, STRING, value) : Texts.of(value);
    return List.of(text(value.type().toString()), coalesce(concat(text("="), written), text("")));
  }

  /** The result for arguments that are not NULL. */
  public Optional<String> apply(List<String> values) {
    try {
      return Optional.ofNullable(compute(values)).map(Object::toString);
    } catch (IllegalArgumentException noAnswer) {
      return Optional.empty();
    }
  }

  private @Nullable Object compute(List<String> values) {
    String first = values.get(0);
    return switch (this) {
      case BIN -> Long.toBinaryString(Long.parseLong(first));
      case SHIFTLEFT, SHIFTRIGHT, SHIFTRIGHTUNSIGNED ->
          shift(
              Long.parseLong(first), Integer.parseInt(values.get(1)), values.get(2).equals("long"));
      case BIT_AND -> fold(first, (a, b) -> a & b);
      case BIT_OR -> fold(first, (a, b) -> a | b);
      case BIT_XOR -> fold(first, (a, b) -> a ^ b);
      case LONGEST_RUN -> longestRun(first.split(",", -1));
      case BROUND ->
          new BigDecimal(first)
              .setScale(Integer.parseInt(values.get(1)), RoundingMode.HALF_EVEN)
              .toPlainString();
      case FORMAT_NUMBER ->
          new DecimalFormat(values.get(1), DecimalFormatSymbols.getInstance(Locale.US))
              .format(read(values.get(2), first));
      case TO_CHAR -> NumberPicture.parse(values.get(1)).orElseThrow().write(new BigDecimal(first));
      case TO_NUMBER -> NumberPicture.parse(values.get(1)).orElseThrow().read(first).orElse(null);
      case FORMAT_STRING ->
          String.format(Locale.US, first, untyped(values.subList(1, values.size())).toArray());
      case HASH -> SparkHashes.murmur(untyped(values));
      case XXHASH64 -> SparkHashes.xxHash(untyped(values));
      case ICEBERG_HASH -> SparkHashes.ofIceberg(read(values.get(1), first));
      case SHA1 -> HostFunction.DIGEST.apply(List.of(first, "SHA-1")).orElseThrow();
      case CRC32 -> checksum(HexFormat.of().parseHex(first));
      case UNHEX ->
          Base64.getEncoder()
              .encodeToString(HexFormat.of().parseHex("0".repeat(first.length() % 2) + first));
      case LEVENSHTEIN -> edits(first.codePoints().toArray(), values.get(1).codePoints().toArray());
      case SUBSTRING_INDEX -> upToDelimiter(first, values.get(1), Integer.parseInt(values.get(2)));
      case MASK ->
          first.codePoints().mapToObj(point -> masked(point, values)).collect(Collectors.joining());
      case URL_ENCODE -> URLEncoder.encode(first, StandardCharsets.UTF_8);
      case URL_DECODE -> URLDecoder.decode(first, StandardCharsets.UTF_8);
      case PARSE_URL -> UrlParts.get(URI.create(first), values.get(1));
    };
  }

  private static List<@Nullable Object> untyped(List<String> typed) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < typed.size(); i += 2) {
      values.add(
          typed.get(i + 1).isEmpty() ? null : read(typed.get(i), typed.get(i + 1).substring(1)));
    }
    return values;
  }

  private static Object read(String type, String written) {
    return switch (type) {
      case "string" -> written;
      case "binary" -> HexFormat.of().parseHex(written);
      case "boolean" -> Boolean.valueOf(written);
      case "integer" -> Integer.valueOf(written);
      case "long" -> Long.valueOf(written);
      case "float" -> Float.valueOf(written);
      case "double" -> Double.valueOf(written);
      default -> new BigDecimal(written);
    };
  }

  private long shift(long value, int distance, boolean wide) {
    int by = distance % (wide ? Long.SIZE : Integer.SIZE);
    long unsigned = wide ? value : Integer.toUnsignedLong((int) value);
    long shifted =
        this == SHIFTLEFT ? value << by : this == SHIFTRIGHT ? value >> by : unsigned >>> by;
    return wide ? shifted : (int) shifted;
  }

  private static @Nullable Long fold(String numbers, BinaryOperator<Long> combine) {
    return Stream.of(numbers.split(",", -1)).map(Long::valueOf).reduce(combine).orElse(null);
  }

  private static int longestRun(String[] words) {
    int end = 0;
    int longest = 0;
    int run = 0;
    for (int i = 0; i < words.length; i++) {
      run = i > 0 && words[i].equals(words[i - 1]) ? run + 1 : 1;
      if (run > longest) {
        longest = run;
        end = i + 1;
      }
    }
    return end;
  }

  private static long checksum(byte[] bytes) {
    Checksum sum = new java.util.zip.CRC32();
    sum.update(bytes);
    return sum.getValue();
  }

  /** Over code points, where the libraries count UTF-16 units. */
  private static int edits(int[] from, int[] to) {
    int[] row = IntStream.rangeClosed(0, to.length).toArray();
    for (int point : from) {
      int diagonal = row[0]++;
      for (int j = 1; j <= to.length; j++) {
        int replaced = diagonal + (point == to[j - 1] ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length];
  }

  private static String upToDelimiter(String string, String delimiter, int count) {
    if (delimiter.isEmpty() || count == 0) {
      return "";
    }
    int at = count > 0 ? -1 : string.length();
    for (long left = Math.abs((long) count); left > 0; left--) {
      at = count > 0 ? string.indexOf(delimiter, at + 1) : string.lastIndexOf(delimiter, at - 1);
      if (at < 0) {
        return string;
      }
    }
    return count > 0 ? string.substring(0, at) : string.substring(at + delimiter.length());
  }

  private static String masked(int point, List<String> values) {
    String mask =
        values.get(
            switch (Character.getType(point)) {
              case Character.UPPERCASE_LETTER -> 1;
              case Character.LOWERCASE_LETTER -> 2;
              case Character.DECIMAL_DIGIT_NUMBER -> 3;
              default -> 4;
            });
    return mask.isEmpty() ? Character.toString(point) : mask;
  }
}
