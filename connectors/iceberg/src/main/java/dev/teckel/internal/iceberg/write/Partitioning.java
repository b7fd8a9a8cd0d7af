package dev.teckel.internal.iceberg.write;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.exchange.table.WordedTable;
import dev.teckel.internal.iceberg.table.IcebergTypes;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.exceptions.ValidationException;

/**
 * The option {@code partitionBy}: columns and transforms, as Spark's {@code PARTITIONED BY} has
 * them.
 */
final class Partitioning {
  private static final String NAME = "(`[^`]+`|[^\\s(),`](?:[^(),`]*[^\\s(),`])?)";
  private static final Pattern ENTRY =
      Pattern.compile(
          "(?i)\\G\\s*(?:(year|month|day|hour)s?\\s*\\(\\s*"
              + NAME
              + "\\s*\\)"
              + "|(bucket|truncate)\\s*\\(\\s*([1-9]\\d{0,8})\\s*,\\s*"
              + NAME
              + "\\s*\\)"
              + "|"
              + NAME
              + ")\\s*(?:,(?!\\s*$)|$)");

  private Partitioning() {}

  static PartitionSpec parse(String text, Schema schema, WordedTable table) {
    PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
    Matcher entry = ENTRY.matcher(text);
    int end = 0;
    while (entry.find()) {
      end = entry.end();
      String transform = firstOf(entry, 1, 3).orElse("").toLowerCase(Locale.ROOT);
      String column = column(firstOf(entry, 2, 5, 6).orElseThrow(), schema, table);
      try {
        switch (transform) {
          case "year" -> spec.year(column);
          case "month" -> spec.month(column);
          case "day" -> spec.day(column);
          case "hour" -> spec.hour(column);
          case "bucket" -> spec.bucket(column, Integer.parseInt(entry.group(4)));
          case "truncate" -> spec.truncate(column, Integer.parseInt(entry.group(4)));
          default -> spec.identity(column);
        }
      } catch (IllegalArgumentException unfit) {
        throw wrong(text, table.message(unfit), table);
      }
    }
    if (end < text.length()) {
      throw wrong(
          text, "give columns, or transforms such as `day(at)` and `bucket(16, id)`", table);
    }
    try {
      return spec.build();
    } catch (IllegalArgumentException | ValidationException unfit) {
      throw wrong(text, table.message(unfit), table);
    }
  }

  private static Optional<String> firstOf(Matcher entry, int... groups) {
    return IntStream.of(groups).mapToObj(entry::group).filter(Objects::nonNull).findFirst();
  }

  private static TeckelException wrong(String text, String help, WordedTable table) {
    return TeckelException.invalid(
        table
            .problem(ErrorCode.FIELD, "it cannot be partitioned by `" + text + "`")
            .withHelp(help));
  }

  private static String column(String written, Schema schema, WordedTable table) {
    String name = written.replace("`", "");
    List<String> names = IcebergTypes.names(schema);
    List<Integer> found = Names.matches(name, names);
    if (found.size() != 1) {
      throw TeckelException.invalid(
          Names.suggest(
              table.problem(
                  ErrorCode.UNKNOWN_COLUMN,
                  "`partitionBy` has `" + name + "`, which is not one of its columns"),
              name,
              names));
    }
    return names.get(found.get(0));
  }

  /**
   * The entries that would give a spec. A table of version 1 keeps a dropped field as a void one.
   */
  static List<String> entries(PartitionSpec spec) {
    return spec.fields().stream()
        .filter(field -> !field.transform().isVoid())
        .map(
            field -> {
              String column = spec.schema().findColumnName(field.sourceId());
              String transform = field.transform().toString();
              if (field.transform().isIdentity()) {
                return column;
              }
              return (transform.endsWith("]")
                      ? transform.replace('[', '(').replace("]", ", ")
                      : transform + "(")
                  + column
                  + ")";
            })
        .toList();
  }
}
