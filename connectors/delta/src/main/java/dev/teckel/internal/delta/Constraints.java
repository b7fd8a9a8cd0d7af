package dev.teckel.internal.delta;

import dev.teckel.internal.exchange.BadValue;
import dev.teckel.internal.exchange.RowReader;
import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.spi.OutputRows;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.statistics.DataFileStatistics;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a schema asks of values beyond their types, which Kernel leaves to the writer. */
final class Constraints {
  /** Where Spark notes that a string was declared with a length. */
  private static final String DECLARED_TYPE = "__CHAR_VARCHAR_TYPE_STRING";

  private static final Pattern VARCHAR = Pattern.compile("(?i)varchar\\((\\d{1,10})\\)");

  private interface Check {
    void test(@Nullable Object value);
  }

  private final List<StructField> stored;
  private final Optional<Check> row;
  private final List<Optional<Check>> keys;

  Constraints(TableLayout layout) {
    stored =
        layout.stored().fields().stream()
            .filter(column -> !layout.keys().contains(column.getName()))
            .toList();
    row = fields(stored.stream().map(column -> field(column, column.getName())).toList());
    keys = layout.keys().stream().map(key -> field(layout.stored().get(key), key)).toList();
  }

  void check(List<Optional<Object>> partition) {
    for (int i = 0; i < keys.size(); i++) {
      Object value = partition.get(i).orElse(null);
      keys.get(i).ifPresent(check -> check.test(value));
    }
  }

  /**
   * False if the statistics of a file show that it is in order.
   *
   * @param withLengths whether to look at what {@link #checkLengths} does too
   */
  boolean needsRows(DataFileStatistics statistics, boolean withLengths) {
    return stored.stream()
        .anyMatch(
            column ->
                (withLengths && column.getMetadata().contains(DECLARED_TYPE))
                    || inside(column.getDataType(), "").isPresent()
                    || !(column.isNullable()
                        || Long.valueOf(0)
                            .equals(statistics.getNullCount().get(new Column(column.getName())))));
  }

  /** Has the engine look for a string that is too long for its top-level column. */
  void checkLengths(Supplier<OutputRows> written) {
    List<StructField> bounded =
        stored.stream().filter(column -> column.getMetadata().contains(DECLARED_TYPE)).toList();
    if (!bounded.isEmpty() && exceeds(written.get(), bounded)) {
      StructField column =
          bounded.stream()
              .filter(one -> exceeds(written.get(), List.of(one)))
              .findFirst()
              .orElseThrow();
      throw tooLong(column.getMetadata().getString(DECLARED_TYPE), column.getName());
    }
  }

  private static boolean exceeds(OutputRows rows, List<StructField> columns) {
    String condition =
        columns.stream()
            .map(
                column ->
                    "length(`"
                        + column.getName().replace("`", "``")
                        + "`) > "
                        + most(column.getMetadata().getString(DECLARED_TYPE), column.getName()))
            .collect(Collectors.joining(" or "));
    return !rows.filter("varchar", condition).matching().isEmpty();
  }

  void check(Path file, Runnable checkCancelled) throws IOException {
    try (RowReader rows = new RowReader(file)) {
      for (Object[] values = rows.read(); values != null; values = rows.read()) {
        row.orElseThrow().test(values);
        checkCancelled.run();
      }
    }
  }

  private static Optional<Check> field(StructField field, String path) {
    return nullable(
        field.getMetadata().contains(DECLARED_TYPE)
            ? Optional.of(length(field.getMetadata().getString(DECLARED_TYPE), path))
            : inside(field.getDataType(), path),
        field.isNullable(),
        path);
  }

  private static Optional<Check> nullable(Optional<Check> inner, boolean allowed, String path) {
    if (allowed && inner.isEmpty()) {
      return inner;
    }
    return Optional.of(
        value -> {
          if (value != null) {
            inner.ifPresent(check -> check.test(value));
          } else if (!allowed) {
            throw new BadValue(path, "a NULL, which the table does not allow there");
          }
        });
  }

  /** The check of a value that is not NULL. */
  private static Optional<Check> inside(DataType type, String path) {
    if (type instanceof StructType struct) {
      return fields(
          struct.fields().stream().map(each -> field(each, path + "." + each.getName())).toList());
    }
    if (type instanceof ArrayType array) {
      return items(nullable(inside(array.getElementType(), path), array.containsNull(), path));
    }
    if (type instanceof MapType map) {
      Optional<Check> value =
          nullable(inside(map.getValueType(), path), map.isValueContainsNull(), path);
      return items(fields(List.of(inside(map.getKeyType(), path), value)));
    }
    return Optional.empty();
  }

  private static Optional<Check> fields(List<Optional<Check>> checks) {
    int[] checked =
        IntStream.range(0, checks.size()).filter(i -> checks.get(i).isPresent()).toArray();
    return checked.length == 0
        ? Optional.empty()
        : Optional.of(
            value -> {
              for (int i : checked) {
                checks.get(i).orElseThrow().test(((Object[]) Objects.requireNonNull(value))[i]);
              }
            });
  }

  private static Optional<Check> items(Optional<Check> item) {
    return item.map(
        check -> value -> ((List<?>) Objects.requireNonNull(value)).forEach(check::test));
  }

  private static long most(String declared, String path) {
    Matcher varchar = VARCHAR.matcher(declared);
    if (!varchar.matches()) {
      throw new Unsupported(
          "its column `" + path + "` is " + declared + ", which is not written",
          Unsupported.BY_SPARK);
    }
    return Long.parseLong(varchar.group(1));
  }

  private static BadValue tooLong(String declared, String path) {
    return new BadValue(path, "a string that is too long for its " + declared);
  }

  private static Check length(String declared, String path) {
    long most = most(declared, path);
    return value -> {
      String text =
          value instanceof byte[] bytes
              ? new String(bytes, StandardCharsets.UTF_8)
              : String.valueOf(value);
      if (text.codePointCount(0, text.length()) > most) {
        throw tooLong(declared, path);
      }
    };
  }
}
