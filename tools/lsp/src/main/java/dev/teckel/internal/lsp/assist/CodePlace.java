package dev.teckel.internal.lsp.assist;

import dev.teckel.internal.lsp.analysis.KnownColumn;
import dev.teckel.internal.lsp.text.Cursor;
import dev.teckel.internal.parser.lex.Lexer;
import dev.teckel.internal.parser.lex.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The name at the cursor in an expression or a query, and the columns that it can mean. */
final class CodePlace {
  /**
   * Columns under the name that qualifies them.
   *
   * @param asset the one that they are, if they are no query's
   */
  record ScopeTable(String name, Optional<String> asset, List<KnownColumn> columns) {}

  final VisibleTables query;
  private final CursorPlace place;
  private final List<Token> tokens;
  private final int cursor;
  private @Nullable List<ScopeTable> tables;

  private CodePlace(CursorPlace place, List<Token> tokens, int cursor) {
    this.place = place;
    this.tokens = tokens;
    this.cursor = cursor;
    query = new VisibleTables(place.cursor.marked(), tokens, cursor);
  }

  /** Nothing within a string, a number, a comment or a placeholder. */
  static Optional<CodePlace> at(CursorPlace place) {
    Lexer lexer =
        new Lexer(
            place.cursor.marked(),
            place.snapshot.outline().assets().keySet(),
            place.kind() == CursorPlace.Kind.QUERY);
    List<Token> tokens = new ArrayList<>();
    do {
      tokens.add(lexer.next());
    } while (tokens.get(tokens.size() - 1).kind() != Token.Kind.END);
    return IntStream.range(0, tokens.size())
        .filter(
            i ->
                tokens.get(i).isName()
                    && tokens.get(i).text().contains(Cursor.MARK)
                    && (i == 0 || !tokens.get(i - 1).is("{")))
        .boxed()
        .findFirst()
        .map(i -> new CodePlace(place, tokens, i));
  }

  String word() {
    return tokens.get(cursor).text().replace(Cursor.MARK, "");
  }

  boolean isQuoted() {
    return tokens.get(cursor).kind() == Token.Kind.QUOTED_NAME;
  }

  boolean isFollowedBy(String symbol) {
    return tokens.get(cursor + 1).is(symbol);
  }

  boolean follows(String keyword) {
    return cursor > 0 && tokens.get(cursor - 1).is(keyword);
  }

  /** The names before it, each with a dot. */
  List<String> qualifiers() {
    List<String> names = new ArrayList<>();
    for (int i = cursor;
        i >= 2 && tokens.get(i - 1).is(".") && tokens.get(i - 2).isName();
        i -= 2) {
      names.add(0, tokens.get(i - 2).text());
    }
    return names;
  }

  List<ScopeTable> tables() {
    if (tables == null) {
      List<String> sources = place.kind() == CursorPlace.Kind.QUERY ? List.of() : place.sources();
      place.columns.prepare(
          Stream.concat(
                  sources.stream(),
                  query.tables().stream()
                      .flatMap(table -> table.asset().map(place::asset).stream()))
              .toList());
      tables =
          Stream.concat(
                  query.tables().stream().map(this::table),
                  sources.stream()
                      .map(
                          asset ->
                              new ScopeTable(asset, Optional.of(asset), place.columns.of(asset))))
              .toList();
    }
    return tables;
  }

  private ScopeTable table(VisibleTables.FromEntry entry) {
    Optional<String> asset = entry.asset().map(place::asset);
    return new ScopeTable(
        entry.name(),
        asset,
        asset.map(place.columns::of).orElseGet(() -> place.columns.ofQuery(entry.query())));
  }

  /** What can follow the qualifiers: a table's columns, or a struct's fields. */
  List<KnownColumn> members() {
    List<KnownColumn> members =
        tables().stream().flatMap(table -> table.columns().stream()).toList();
    List<String> qualifiers = qualifiers();
    for (int i = 0; i < qualifiers.size(); i++) {
      String name = qualifiers.get(i);
      Optional<ScopeTable> table = i == 0 ? table(name) : Optional.empty();
      List<KnownColumn> ofSide =
          members.stream().filter(column -> column.qualifiers().contains(name)).toList();
      members =
          table.isPresent()
              ? table.get().columns()
              : ofSide.isEmpty()
                  ? find(name, members).map(KnownColumn::fields).orElse(List.of())
                  : ofSide;
    }
    return members;
  }

  Optional<ScopeTable> table(String name) {
    return tables().stream().filter(table -> table.name().equalsIgnoreCase(name)).findFirst();
  }

  /** An exact name wins over one that differs in case. */
  static Optional<KnownColumn> find(String name, List<KnownColumn> columns) {
    return columns.stream()
        .filter(column -> column.fullName().equals(name))
        .findFirst()
        .or(
            () ->
                columns.stream()
                    .filter(column -> column.name().equalsIgnoreCase(name))
                    .findFirst());
  }
}
