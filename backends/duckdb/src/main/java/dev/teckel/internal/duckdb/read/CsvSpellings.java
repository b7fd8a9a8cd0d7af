package dev.teckel.internal.duckdb.read;

import dev.teckel.internal.duckdb.engine.SqlQuoting;
import dev.teckel.internal.duckdb.sql.PhysicalTypes;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Respelling;
import dev.teckel.internal.files.read.dataset.StoredColumn;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Reads the columns of a CSV file that are not spelled plainly. DuckDB's reader is quickest, but
 * has one spelling for all columns of a kind. Where they differ, it reads strings, which SQL
 * converts.
 */
final class CsvSpellings {
  /** For each of the reader's options, the value that suits all its columns, if one does. */
  private final Map<String, Optional<String>> options = new HashMap<>();

  CsvSpellings(FileGroup group) {
    for (StoredColumn column : group.columns()) {
      options.merge(
          optionFor(typeOf(column)),
          column.respelling().flatMap(CsvSpellings::valueFor),
          (one, other) -> one.equals(other) ? one : Optional.empty());
    }
    options.remove("");
  }

  /** The type of its values. */
  static DataType typeOf(StoredColumn column) {
    return column.respelling().map(Respelling::type).orElse(column.type());
  }

  private static String optionFor(DataType type) {
    if (type.isDateOrTimestamp()) {
      return type == SimpleType.DATE ? "dateformat" : "timestampformat";
    }
    return type.isNumeric() && !type.isWhole() ? "decimal_separator" : "";
  }

  private static Optional<String> valueFor(Respelling how) {
    if (!how.missing().isEmpty() || !how.removed().isEmpty() || how.strptime().size() > 1) {
      return Optional.empty();
    }
    return how.decimalComma() ? Optional.of(",") : how.strptime().stream().findFirst();
  }

  /** Each with a comma before it. */
  String readerOptions() {
    return options.entrySet().stream()
        .filter(option -> option.getValue().isPresent())
        .map(option -> ", " + option.getKey() + " = " + SqlQuoting.string(option.getValue().get()))
        .sorted()
        .collect(Collectors.joining());
  }

  /** The type that the reader is to give a column. */
  DataType readAs(StoredColumn column) {
    return isReadAsItIs(column) ? typeOf(column) : column.type();
  }

  private boolean isReadAsItIs(StoredColumn column) {
    return column.respelling().isEmpty()
        || options.getOrDefault(optionFor(typeOf(column)), Optional.empty()).isPresent();
  }

  /** The values of a column that the reader calls by a name. */
  String value(StoredColumn column, String name) {
    if (isReadAsItIs(column)) {
      return name;
    }
    Respelling how = column.respelling().orElseThrow();
    String text = name;
    if (!how.missing().isEmpty()) {
      text = "CASE WHEN " + name + " NOT IN (" + strings(how.missing()) + ") THEN " + name + " END";
    }
    for (String removed : how.removed()) {
      text = "replace(" + text + ", " + SqlQuoting.string(removed) + ", '')";
    }
    if (how.decimalComma()) {
      text = "replace(" + text + ", ',', '.')";
    }
    if (!how.strptime().isEmpty()) {
      text = "strptime(" + text + ", [" + strings(how.strptime()) + "])";
    }
    return "CAST(" + text + " AS " + PhysicalTypes.of(how.type()) + ")";
  }

  private static String strings(List<String> texts) {
    return texts.stream().map(SqlQuoting::string).collect(Collectors.joining(", "));
  }
}
