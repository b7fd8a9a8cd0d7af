package dev.teckel.internal.lsp.assist;

import dev.teckel.api.ComponentContext;
import dev.teckel.internal.lsp.analysis.KnownColumn;
import dev.teckel.internal.lsp.analysis.Snapshot;
import dev.teckel.internal.lsp.text.Cursor;
import dev.teckel.internal.parser.expr.QueryWords;
import dev.teckel.internal.parser.lex.Lexer;
import dev.teckel.internal.parser.lex.Token;
import dev.teckel.internal.parser.step.Steps;
import dev.teckel.internal.parser.yaml.Node;
import dev.teckel.internal.runtime.json.JsonTree;
import dev.teckel.model.source.Source;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** What could stand at the cursor. The editor narrows it by what is typed. */
public final class Completions {
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");
  private static final Pattern PLAIN_YAML = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_ .-]*");

  private final CursorPlace place;
  private final Position at;
  private final Map<List<Object>, CompletionItem> items = new LinkedHashMap<>();

  private Completions(CursorPlace place, Position at) {
    this.place = place;
    this.at = at;
  }

  /** Loads the schema and the functions, so that the first question need not. */
  public static void prepare() {
    FieldShape.DOCUMENT.keys();
    KnownFunction.builtInNames();
  }

  public static CompletionList at(Cursor cursor, Position at, Path file, Snapshot snapshot) {
    Completions found = new Completions(new CursorPlace(cursor, file, snapshot), at);
    found.collect();
    return new CompletionList(snapshot.isWaiting(), List.copyOf(found.items.values()));
  }

  private void collect() {
    switch (place.kind()) {
      case ASSET -> {
        if (!place.definesAsset()) {
          assets(UnaryOperator.identity());
        }
      }
      case COLUMN -> columnNames();
      case EXPRESSION, QUERY -> CodePlace.at(place).ifPresent(this::code);
      case TEMPLATE ->
          place
              .snapshot
              .outline()
              .templates()
              .keySet()
              .forEach(name -> add(name, CompletionItemKind.Module, "template", name, "-"));
      case FUNCTION_NAME, INCLUDE, QUERY_FILE, OTHER -> {}
    }
    if (!place.cursor.onKey()) {
      for (String choice : place.shape(0).choices()) {
        add(choice, CompletionItemKind.EnumMember, "", value(choice), " .-:");
      }
    }
    if (place.takesKey() && place.kind() != CursorPlace.Kind.TEMPLATE) {
      keys();
    }
  }

  private void keys() {
    Set<String> present =
        place
            .holder(0)
            .filter(holder -> place.cursor.onKey())
            .map(holder -> ((Node.Mapping) holder).entries().keySet())
            .orElse(Set.of());
    Predicate<String> isOperation =
        key ->
            place.shape(place.keyLevel()).is("transformation")
                && (Steps.operations().contains(key) || key.equals("template"));
    boolean hasOperation = present.stream().anyMatch(isOperation);
    String line = place.snapshot.text(place.file).line(at.getLine());
    boolean hasColon =
        line.substring(Math.min(line.length(), at.getCharacter())).matches("\\w*:.*");
    // A mapping cannot start on the line of its own key, unless in braces.
    if (!place.cursor.onKey()
        && line.substring(0, Math.min(line.length(), at.getCharacter())).matches(".*: *\\w*")) {
      return;
    }
    KnownFields.at(place)
        .forEach(
            (key, meaning) -> {
              if (!present.contains(key) && !(hasOperation && isOperation.test(key))) {
                add(key, CompletionItemKind.Property, meaning, hasColon ? key : key + ": ", "");
              }
            });
  }

  private void assets(UnaryOperator<String> written) {
    Optional<String> own = place.step().map(Source::name);
    place
        .templateSteps()
        .forEach(
            step ->
                Cursor.text(step, "name")
                    .ifPresent(
                        name ->
                            add(
                                name,
                                CompletionItemKind.Struct,
                                "step of the template",
                                written.apply(name),
                                "-")));
    Map<String, String> operations = new HashMap<>();
    place.columns.steps().forEach(step -> operations.put(step.name(), step.operation()));
    place
        .snapshot
        .pipeline()
        .ifPresent(
            pipeline ->
                pipeline
                    .inputs()
                    .forEach(input -> operations.put(input.name(), input.format() + " input")));
    for (String asset : place.snapshot.outline().assets().keySet()) {
      // The name of a split is that of no asset.
      if (!asset.isEmpty()
          && !own.equals(Optional.of(asset))
          && !"split".equals(operations.get(asset))) {
        add(
            asset,
            CompletionItemKind.Struct,
            operations.getOrDefault(asset, ""),
            written.apply(asset),
            "-");
      }
    }
  }

  private void columnNames() {
    place.columns.prepare(place.sources());
    for (String source : place.sources()) {
      for (KnownColumn column : place.columns.of(source)) {
        add(
            column.fullName(),
            CompletionItemKind.Field,
            column.type().toString(),
            value(column.fullName()),
            ".");
      }
    }
  }

  private void code(CodePlace code) {
    UnaryOperator<String> written = name -> code.isQuoted() ? name : inCode(name);
    if (code.query.isOnTable()) {
      code.query
          .namedQueries()
          .forEach(
              name -> add(name, CompletionItemKind.Struct, "named query", written.apply(name), ""));
      assets(written);
      return;
    }
    if (code.follows("as")) {
      return;
    }
    if (code.follows(".")) {
      for (KnownColumn column :
          code.qualifiers().isEmpty() ? List.<KnownColumn>of() : code.members()) {
        add(
            column.name(),
            CompletionItemKind.Field,
            column.type().toString(),
            written.apply(column.name()),
            "");
      }
      return;
    }
    columns(code, written);
    code.query
        .aliases()
        .forEach(name -> add(name, CompletionItemKind.Field, "", written.apply(name), ""));
    if (code.isQuoted()) {
      return;
    }
    if (code.query.isInQuery() || code.tables().size() > 1) {
      code.tables().stream()
          .filter(table -> !table.name().equals("("))
          .forEach(
              table ->
                  add(
                      table.name(),
                      CompletionItemKind.Struct,
                      table.asset().orElse("query"),
                      inCode(table.name()),
                      ""));
    }
    for (KnownFunction function : KnownFunction.all(place).values()) {
      add(function.name(), CompletionItemKind.Function, function.signature(), function.name(), "")
          .setDocumentation(new MarkupContent(MarkupKind.MARKDOWN, function.doc()));
    }
  }

  /** A name that several tables have is also given with the qualifier of each. */
  private void columns(CodePlace code, UnaryOperator<String> written) {
    Map<String, Long> uses =
        code.members().stream()
            .collect(Collectors.groupingBy(KnownColumn::fullName, Collectors.counting()));
    for (CodePlace.ScopeTable table : code.tables()) {
      for (KnownColumn column : table.columns()) {
        String type = column.type().toString();
        if (column.prefix().isEmpty()) {
          add(column.name(), CompletionItemKind.Field, type, written.apply(column.name()), "");
        }
        String qualifier =
            uses.getOrDefault(column.fullName(), 0L) > 1 ? table.name() : column.prefix();
        if (!qualifier.isEmpty() && !code.isQuoted()) {
          add(
              qualifier + "." + column.name(),
              CompletionItemKind.Field,
              type,
              asValue(quoted(qualifier) + "." + quoted(column.name())),
              "");
        }
      }
    }
  }

  private static String quoted(String name) {
    return PLAIN_NAME.matcher(name).matches()
            && QueryWords.mayBeAlias(new Token(Token.Kind.WORD, name, 0, 0))
        ? name
        : ComponentContext.quoteName(name);
  }

  private String inCode(String name) {
    return asValue(quoted(name));
  }

  /** YAML lets no value start with a backtick. */
  private String asValue(String code) {
    return code.startsWith("`") && PLAIN_NAME.matcher("_" + place.cursor.text()).matches()
        ? value(code)
        : code;
  }

  /** A whole value, with quotes if YAML needs them and the user has typed none. */
  private String value(String text) {
    return !place.cursor.bare() || PLAIN_YAML.matcher(text).matches() ? text : JsonTree.write(text);
  }

  /** The text replaces the word that ends at the cursor, which may hold some further characters. */
  private CompletionItem add(
      String label, CompletionItemKind kind, String detail, String text, String further) {
    return items.computeIfAbsent(
        List.of(label, kind),
        unseen -> {
          String before = place.cursor.before();
          int start = before.length();
          while (start > 0
              && (Lexer.continuesWord(before.codePointBefore(start))
                  || further.indexOf(before.codePointBefore(start)) >= 0)) {
            start = before.offsetByCodePoints(start, -1);
          }
          CompletionItem item = new CompletionItem(label);
          item.setKind(kind);
          item.setDetail(detail.isEmpty() ? null : detail);
          item.setFilterText(label);
          item.setSortText(String.valueOf(100_000 + items.size()));
          Position first =
              new Position(
                  at.getLine(), Math.max(0, at.getCharacter() - (before.length() - start)));
          item.setTextEdit(Either.forLeft(new TextEdit(new Range(first, at), text)));
          return item;
        });
  }
}
