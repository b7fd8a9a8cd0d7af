package dev.teckel.internal.lsp.assist;

import dev.teckel.internal.parser.expr.QueryWords;
import dev.teckel.internal.parser.lex.Token;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The tables that the cursor can see in a query that need not parse. It follows only parentheses
 * and the keywords of clauses, and leaves the text of each table to the parser.
 */
final class VisibleTables {
  private static final Set<String> AFTER_FROM =
      Set.of(
          "where",
          "group",
          "having",
          "qualify",
          "window",
          "order",
          "limit",
          "offset",
          "union",
          "intersect",
          "except",
          "minus");
  private static final Set<String> SEE_ALIASES = Set.of("group", "having", "qualify", "order");

  /**
   * An entry of {@code FROM}.
   *
   * @param name its alias, or else its own name
   * @param asset the name that it reads, if it is no more than that
   * @param query what gives its columns
   */
  record FromEntry(String name, Optional<String> asset, String query) {}

  private record NamedQuery(String name, String text) {}

  private final String text;
  private final List<Token> tokens;
  private final int cursor;

  /** For each token, the parenthesis that it stands in or -1, and for one that opens, its end. */
  private final int[] opener;

  private final int[] closer;

  private final List<FromEntry> tables = new ArrayList<>();
  private final List<NamedQuery> named = new ArrayList<>();
  private final List<String> aliases = new ArrayList<>();
  private boolean recursive;
  private boolean inQuery;
  private boolean onTable;

  VisibleTables(String text, List<Token> tokens, int cursor) {
    this.text = text;
    this.tokens = tokens;
    this.cursor = cursor;
    opener = new int[tokens.size()];
    closer = new int[tokens.size()];
    Arrays.fill(closer, tokens.size() - 1);
    int open = -1;
    for (int i = 0; i < tokens.size(); i++) {
      if (token(i).is(")") && open >= 0) {
        closer[open] = i;
        open = opener[open];
      }
      opener[i] = open;
      open = token(i).is("(") ? i : open;
    }
    // A parenthesis that is not closed yet ends at the next FROM, unless it holds a query.
    for (; open >= 0; open = opener[open]) {
      closeEarly(open);
    }
    for (int inner = cursor; inner >= 0; inner = opener[inner]) {
      named.addAll(0, namedQueries(opener[inner] + 1));
    }
    for (int inner = cursor; inner >= 0; inner = opener[inner]) {
      readBlock(inner);
    }
  }

  private void closeEarly(int open) {
    for (int i = open + 1; i < tokens.size() && !startsQuery(open + 1); i++) {
      if (opener[i] == open
          && i > cursor
          && (token(i).is("from") || token(i).is("join") || closer[open] < i)) {
        closer[open] = Math.min(closer[open], i - 1);
        opener[i] = opener[open];
      }
    }
  }

  /** The nearest first. */
  List<FromEntry> tables() {
    return tables;
  }

  List<String> namedQueries() {
    return named.stream().map(NamedQuery::name).toList();
  }

  /** The names of the select list, in a clause that sees them. */
  List<String> aliases() {
    return aliases;
  }

  boolean isInQuery() {
    return inQuery;
  }

  /** Whether the cursor is where a table is named. */
  boolean isOnTable() {
    return onTable;
  }

  /** What gives the columns of a table, with the named queries that it needs. */
  String queryOf(String table) {
    String needed = "";
    for (int i = named.size() - 1; i >= 0; i--) {
      if (Pattern.compile("(?i)(?<!\\w)" + Pattern.quote(named.get(i).name()) + "(?!\\w)")
          .matcher(needed + " " + table)
          .find()) {
        needed = named.get(i).text() + (needed.isEmpty() ? "" : ", " + needed);
      }
    }
    return (needed.isEmpty() ? "" : (recursive ? "WITH RECURSIVE " : "WITH ") + needed)
        + " SELECT * FROM "
        + table;
  }

  /** The last token is the end of the text. */
  private Token token(int index) {
    return tokens.get(index < 0 || index >= tokens.size() ? tokens.size() - 1 : index);
  }

  private boolean startsQuery(int index) {
    return token(index).is("select") || token(index).is("with") || token(index).is("values");
  }

  private int after(int index) {
    return token(index).is("(") ? closer[index] + 1 : index + 1;
  }

  private String between(int first, int last) {
    return text.substring(token(first).start(), token(last).end());
  }

  /** Those of a {@code WITH} that end before the cursor. */
  private List<NamedQuery> namedQueries(int start) {
    List<NamedQuery> found = new ArrayList<>();
    int next = start;
    if (token(start).is("with") && token(start + 1).is("recursive")) {
      recursive = true;
      next++;
    }
    for (boolean more = token(start).is("with"); more; more = token(next).is(",")) {
      int name = next + 1;
      int body = name + 1;
      while (body < cursor
          && !(token(body).is("(")
              && (token(body - 1).is("as") || token(body - 1).is("materialized")))) {
        body = after(body);
      }
      if (body >= cursor || closer[body] > cursor) {
        break;
      }
      found.add(new NamedQuery(token(name).text(), between(name, closer[body])));
      next = after(body);
    }
    return found;
  }

  /** Reads the {@code SELECT} that directly holds a token, if one does. */
  private void readBlock(int inner) {
    int group = opener[inner];
    int start = inner;
    while (start > group && !(opener[start] == group && token(start).is("select"))) {
      start--;
    }
    if (start > group) {
      int known = tables.size();
      if (!readTables(start + 1, group, false)) {
        tables.subList(known, tables.size()).clear();
      }
      if (!inQuery) {
        readAliases(start, inner);
      }
      inQuery = true;
    }
  }

  private void readAliases(int start, int inner) {
    List<String> found = new ArrayList<>();
    boolean inList = true;
    for (int i = start; i < inner; i = after(i)) {
      inList &= !token(i).is("from");
      if (inList && token(i).is("as") && token(i + 1).isName()) {
        found.add(token(i + 1).text());
      } else if (SEE_ALIASES.contains(token(i).key())) {
        aliases.addAll(found);
        return;
      }
    }
  }

  /** Tells whether the cursor sees them, as it does not from within a table that is a query. */
  private boolean readTables(int start, int group, boolean startsInFrom) {
    boolean inFrom = startsInFrom;
    boolean visible = !startsInFrom || readTable(start);
    for (int i = start;
        i < tokens.size() - 1 && opener[i] == group && !token(i).is("select");
        i = after(i)) {
      boolean from = token(i).is("from") && !token(i - 1).is("distinct");
      inFrom = from || (inFrom && !AFTER_FROM.contains(token(i).key()));
      if (inFrom && (from || token(i).is("join") || token(i).is(","))) {
        visible &= readTable(i + 1);
      }
    }
    return visible;
  }

  private boolean readTable(int start) {
    boolean lateral = token(start).is("lateral");
    int first = lateral ? start + 1 : start;
    if (token(first).is("(") && !startsQuery(first + 1)) {
      return readTables(first + 1, first, true);
    }
    if (!token(first).is("(") && !QueryWords.mayBeAlias(token(first))) {
      return true;
    }
    int last = first;
    while (token(last + 1).is("-") && token(last).end() == token(last + 1).start()) {
      last = Math.min(last + 2, tokens.size() - 1);
    }
    String own = first == last ? token(first).text() : between(first, last);
    int open = token(first).is("(") ? first : token(last + 1).is("(") ? last + 1 : -1;
    last = open < 0 ? last : closer[open];
    if (first <= cursor && cursor <= last) {
      onTable |= open < 0;
      return lateral || open != first;
    }
    int alias = token(last + 1).is("as") ? last + 2 : last + 1;
    boolean aliased = alias != cursor && QueryWords.mayBeAlias(token(alias));
    boolean renames = aliased && token(alias + 1).is("(");
    boolean plain =
        open < 0 && !renames && namedQueries().stream().noneMatch(own::equalsIgnoreCase);
    tables.add(
        new FromEntry(
            aliased ? token(alias).text() : own,
            Optional.of(own).filter(name -> plain),
            queryOf(between(first, renames ? closer[alias + 1] : aliased ? alias : last))));
    return true;
  }
}
