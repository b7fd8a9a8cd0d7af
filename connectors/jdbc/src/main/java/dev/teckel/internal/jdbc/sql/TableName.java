package dev.teckel.internal.jdbc.sql;

import dev.teckel.internal.files.option.OptionValues;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The option {@code dbtable}: up to three names with dots between them. A plain word has the case
 * that SQL would give it, and any other name is taken as it is written.
 */
public record TableName(String written, List<Part> parts) {
  private static final Pattern PART =
      Pattern.compile(
          "\\G(?:\"((?:[^\"]|\"\")++)\"|`((?:[^`]|``)++)`|([^.\"`][^.]*+))(?:\\.(?!$)|$)");

  private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\d_$]*");

  record Part(String name, boolean folds) {}

  public static TableName parse(String text, OptionValues options) {
    List<Part> parts = new ArrayList<>();
    Matcher part = PART.matcher(text);
    int end = 0;
    while (part.find()) {
      end = part.end();
      if (part.group(1) != null) {
        parts.add(new Part(part.group(1).replace("\"\"", "\""), false));
      } else if (part.group(2) != null) {
        parts.add(new Part(part.group(2).replace("``", "`"), false));
      } else {
        parts.add(new Part(part.group(3), WORD.matcher(part.group(3)).matches()));
      }
    }
    if (end < text.length() || text.isBlank() || parts.size() > 3 || text.startsWith("(")) {
      throw options.badValue(
          "dbtable", text, "name a table, as in `orders`, `sales.orders` or `\"Orders\"`");
    }
    return new TableName(text, List.copyOf(parts));
  }

  /** A table that the database named. */
  public static TableName exactly(List<String> names) {
    return new TableName(
        String.join(".", names), names.stream().map(name -> new Part(name, false)).toList());
  }

  /** The table's own name, as it is written. */
  public String name() {
    return parts.get(parts.size() - 1).name();
  }

  /** Another table of the same schema. */
  public TableName sibling(String name) {
    List<Part> others = new ArrayList<>(parts);
    others.set(parts.size() - 1, new Part(name, true));
    return new TableName(name, others);
  }

  /** The names as the database keeps them. */
  public List<String> stored(Identifiers names) {
    return parts.stream()
        .map(part -> part.folds() ? names.fold().apply(part.name()) : part.name())
        .toList();
  }

  public String sql(Identifiers names) throws SQLException {
    names.requireShort(stored(names));
    return stored(names).stream().map(names::quoted).collect(Collectors.joining("."));
  }
}
