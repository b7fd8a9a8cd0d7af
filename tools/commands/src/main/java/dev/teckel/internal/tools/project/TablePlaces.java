package dev.teckel.internal.tools.project;

import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.publish.Overlaps;
import dev.teckel.internal.parser.lex.Quotes;
import dev.teckel.internal.tools.lineage.DataEndpoint;
import dev.teckel.spi.Location;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tables that an input or an output of a database names, spelled one way. */
final class TablePlaces {
  private static final String PART =
      "\"(?:[^\"]|\"\")++\"|`[^`]++`|\\[[^\\]]++]|[\\p{L}_][\\p{L}\\d_$]*+";
  private static final Pattern PARTS = Pattern.compile(PART);
  private static final Pattern TOKEN =
      Pattern.compile("(?<name>(?:" + PART + ")(?:\\s*+\\.\\s*+(?:" + PART + "))*+)|[(),]");
  private static final Set<String> AFTER_TABLES =
      Set.of(
          "select",
          "where",
          "group",
          "having",
          "order",
          "limit",
          "window",
          "union",
          "intersect",
          "except");
  private static final Pattern FILE =
      Pattern.compile("(?is)jdbc:(sqlite|duckdb):(?:file:)?([^?]*).*");
  private static final Pattern SCHEMA = Pattern.compile("[?&]currentSchema=([^&,]+)");
  private static final Pattern DATABASE = Pattern.compile("(?i);database(?:Name)?=([^;]+)");

  private TablePlaces() {}

  static List<DataPlace> of(DataEndpoint data, Workspace workspace) {
    String url = data.option("url").orElse(data.path());
    String database = database(url, data, workspace);
    if (!Location.isDatabase(data.format())) {
      // A catalogue takes a name as it is written.
      return List.of(new DataPlace(List.of(database, data.table().orElse("")), false));
    }
    Matcher chosen = SCHEMA.matcher(url);
    String schema = chosen.find() ? chosen.group(1) : data.option("currentSchema").orElse("");
    String query =
        data.option("query").orElseGet(() -> "FROM " + data.option("dbtable").orElse(""));
    return tables(query).stream()
        .map(
            table -> {
              List<String> parts =
                  PARTS
                      .matcher(table)
                      .results()
                      .map(
                          part ->
                              part.group()
                                  .replaceAll("^[\"`\\[]|[\"`\\]]$", "")
                                  .toLowerCase(Locale.ROOT))
                      .toList();
              String within =
                  (parts.size() > 1 ? parts.get(parts.size() - 2) : schema)
                      .toLowerCase(Locale.ROOT);
              boolean usual =
                  Set.of("public", "main", "dbo").contains(within)
                      || (!url.startsWith("jdbc:postgresql") && database.endsWith("/" + within));
              return new DataPlace(
                  List.of(database, usual ? "" : within, parts.get(parts.size() - 1)), false);
            })
        .distinct()
        .toList();
  }

  /** The URL without its login, its settings and a port that goes without saying. */
  private static String database(String url, DataEndpoint data, Workspace workspace) {
    Matcher file = FILE.matcher(url);
    if (file.matches()) {
      return Overlaps.place(workspace.resolve(file.group(2), data.origin()).toString());
    }
    Matcher named = DATABASE.matcher(url);
    return (url.replaceFirst("(?s)[?;].*", "")
                .replaceFirst("//[^/]*@", "//")
                .replace("//127.0.0.1", "//localhost")
                .replaceFirst(":(5432|3306|1433)(?=/|$)", "")
            + (named.find() ? "/" + named.group(1) : ""))
        .toLowerCase(Locale.ROOT);
  }

  /** The names in the {@code FROM} clauses of a query in any dialect. */
  private static List<String> tables(String query) {
    List<String> tables = new ArrayList<>();
    Deque<Boolean> outer = new ArrayDeque<>();
    boolean inFrom = false;
    boolean expected = false;
    for (Matcher token = TOKEN.matcher(Quotes.blanked(Quotes.Language.SQL, query));
        token.find(); ) {
      String word = token.group().toLowerCase(Locale.ROOT);
      if (word.equals("from") || word.equals("join") || word.equals(",")) {
        inFrom |= !word.equals(",");
        expected = inFrom;
      } else if (word.equals("(")) {
        outer.push(inFrom);
        inFrom = expected;
      } else if (word.equals(")") || AFTER_TABLES.contains(word)) {
        inFrom = word.equals(")") && !outer.isEmpty() && outer.pop();
        expected = false;
      } else if (expected
          && token.group("name") != null
          && !word.equals("only")
          && !word.equals("lateral")) {
        tables.add(token.group());
        expected = false;
      }
    }
    return tables;
  }
}
