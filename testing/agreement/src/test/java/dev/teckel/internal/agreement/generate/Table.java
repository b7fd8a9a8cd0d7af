package dev.teckel.internal.agreement.generate;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * An input and its file.
 *
 * @param rows by column name, with nothing for a NULL
 */
record Table(String name, String format, List<Field> fields, List<Map<String, Object>> rows) {
  record Field(Column column, String type) {}

  List<Column> columns() {
    return fields.stream().map(Field::column).filter(column -> !column.equals(Column.ID)).toList();
  }

  Table with(List<Map<String, Object>> changed) {
    return new Table(name, format, fields, changed);
  }

  Table keeping(Predicate<String> column) {
    return new Table(
        name,
        format,
        fields.stream().filter(field -> column.test(field.column().name())).toList(),
        rows);
  }

  String path() {
    return name + "." + format;
  }

  String input() {
    return "{name: %s, format: %s, path: %s, options: {%sschema: \"%s\"}}"
        .formatted(
            name,
            format,
            path(),
            format.equals("csv") ? "header: true, " : "",
            fields.stream()
                .map(field -> field.column().name() + " " + field.type())
                .collect(Collectors.joining(", ")));
  }

  String content() {
    List<String> names = fields.stream().map(field -> field.column().name()).toList();
    StringBuilder text =
        new StringBuilder(format.equals("csv") ? String.join(",", names) + "\n" : "");
    for (Map<String, Object> row : rows) {
      Map<String, Object> cells = new LinkedHashMap<>();
      names.forEach(column -> cells.put(column, row.get(column)));
      text.append(
              format.equals("csv")
                  ? cells.values().stream().map(Table::csv).collect(Collectors.joining(","))
                  : Json.write(cells))
          .append('\n');
    }
    return text.toString();
  }

  private static String csv(Object cell) {
    String text = cell == null ? "" : cell.toString();
    return cell instanceof String && !text.matches("[^,\"\r\n]+")
        ? '"' + text.replace("\"", "\"\"") + '"'
        : text;
  }
}
