package dev.teckel.internal.lsp.assist;

import dev.teckel.api.ComponentContext;
import dev.teckel.internal.lsp.analysis.KnownColumn;
import dev.teckel.internal.lsp.analysis.Snapshot;
import dev.teckel.internal.lsp.text.Cursor;
import dev.teckel.internal.parser.yaml.Node;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.metadata.AssetMetadata;
import dev.teckel.model.source.Source;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/** Finds what the name at the cursor stands for. */
public final class Referents {
  private static final int MOST_COLUMNS_SHOWN = 100;

  /**
   * What a name stands for.
   *
   * @param markdown what to show of it, which may be empty
   * @param definitions the range in each file that defines it
   */
  public record Referent(String markdown, Map<Path, Range> definitions) {}

  private final CursorPlace place;
  private final Snapshot snapshot;

  private Referents(CursorPlace place) {
    this.place = place;
    snapshot = place.snapshot;
  }

  public static Optional<Referent> at(Cursor cursor, Path file, Snapshot snapshot) {
    return new Referents(new CursorPlace(cursor, file, snapshot)).find();
  }

  private Optional<Referent> find() {
    String text = place.cursor.text().strip();
    return switch (place.kind()) {
      case ASSET -> asset(place.asset(text));
      case COLUMN -> namedColumn(text);
      case EXPRESSION, QUERY -> CodePlace.at(place).flatMap(this::inCode);
      case TEMPLATE -> template(text);
      case FUNCTION_NAME -> function(text);
      case INCLUDE -> Optional.of(files(snapshot.included(place.file, text)));
      case QUERY_FILE ->
          Optional.of(
              files(Stream.of(snapshot.path(text)).filter(snapshot.members()::contains).toList()));
      case OTHER ->
          Optional.ofNullable(KnownFields.at(place).get(text))
              .filter(meaning -> place.cursor.onKey() && !meaning.isEmpty())
              .map(meaning -> new Referent(meaning, Map.of()));
    };
  }

  /** The name may be that of a column which the step makes. */
  private Optional<Referent> namedColumn(String name) {
    String key = place.cursor.key(0);
    boolean made =
        !place.cursor.onKey()
            && (key.equals("name")
                || key.equals("alias")
                || place.cursor.key(1).equals("mappings"));
    return ofResult(name)
        .filter(column -> made)
        .or(
            () ->
                place.sources().stream()
                    .flatMap(source -> CodePlace.find(name, place.columns.of(source)).stream())
                    .findFirst())
        .or(() -> ofResult(name))
        .map(this::column);
  }

  private Optional<KnownColumn> ofResult(String name) {
    return place.step().flatMap(step -> CodePlace.find(name, place.columns.of(step.name())));
  }

  private Optional<Referent> inCode(CodePlace code) {
    String word = code.word();
    if (code.query.isOnTable()) {
      return code.query.namedQueries().stream().anyMatch(word::equalsIgnoreCase)
          ? Optional.of(
              query(
                  word,
                  place.columns.ofQuery(code.query.queryOf(ComponentContext.quoteName(word)))))
          : asset(place.asset(word));
    }
    if (code.isFollowedBy("(")) {
      return function(word);
    }
    if (code.follows("as") && ofResult(word).isPresent()) {
      return ofResult(word).map(this::column);
    }
    Optional<Referent> table =
        code.table(word)
            .filter(named -> !code.follows("."))
            .flatMap(
                named ->
                    named.asset().isPresent()
                        ? asset(named.asset().get())
                        : Optional.of(query(word, named.columns())));
    return table
        .filter(qualifier -> code.isFollowedBy("."))
        .or(() -> CodePlace.find(word, code.members()).map(this::column))
        .or(
            () ->
                ofResult(word)
                    .filter(alias -> code.query.aliases().contains(word))
                    .map(this::column))
        .or(() -> Optional.of(word).filter(side -> code.isFollowedBy(".")).flatMap(this::asset))
        // A name with spaces needs no backticks where it is the whole value.
        .or(() -> CodePlace.find(place.cursor.text().strip(), code.members()).map(this::column));
  }

  private Referent column(KnownColumn column) {
    return new Referent(
        block(column.fullName() + ": " + column.type())
            + (column.origin().isEmpty() ? "" : "From `" + column.origin() + "`."),
        at(snapshot.outline().assets().get(column.origin())));
  }

  private Optional<Referent> asset(String name) {
    return Optional.ofNullable(snapshot.outline().assets().get(name))
        .map(
            span -> {
              String kind = place.columns.step(name).map(Source::operation).orElse("input");
              String description =
                  snapshot
                      .pipeline()
                      .map(pipeline -> pipeline.assetMetadata().get(name))
                      .flatMap(AssetMetadata::description)
                      .map(text -> text + "\n\n")
                      .orElse("");
              return new Referent(
                  "`" + name + "` (" + kind + ")\n\n" + description + list(place.columns.of(name)),
                  at(span));
            });
  }

  private Referent query(String name, List<KnownColumn> columns) {
    return new Referent("`" + name + "` (query)\n\n" + list(columns), Map.of());
  }

  private String list(List<KnownColumn> columns) {
    if (columns.isEmpty()) {
      return snapshot.isWaiting() ? "Its data is still being read." : "Its columns are not known.";
    }
    return block(
            columns.stream()
                .limit(MOST_COLUMNS_SHOWN)
                .map(column -> column.fullName() + ": " + column.type())
                .collect(Collectors.joining("\n")))
        + (columns.size() > MOST_COLUMNS_SHOWN
            ? "And " + (columns.size() - MOST_COLUMNS_SHOWN) + " more."
            : "");
  }

  private Optional<Referent> function(String name) {
    return Optional.ofNullable(KnownFunction.all(place).get(name.toLowerCase(Locale.ROOT)))
        .map(
            function ->
                new Referent(
                    block(function.signature()) + function.doc(),
                    at(function.place().orElse(null))));
  }

  private Optional<Referent> template(String name) {
    return Optional.ofNullable(snapshot.outline().templates().get(name))
        .map(
            span -> {
              Optional<Node> template = place.definition(span);
              return new Referent(
                  block(
                          name
                              + "("
                              + String.join(
                                  ", ", template.map(KnownFields::parameters).orElse(List.of()))
                              + ")")
                      + template.flatMap(own -> Cursor.text(own, "description")).orElse(""),
                  at(span));
            });
  }

  private static Referent files(List<Path> files) {
    Map<Path, Range> starts = new LinkedHashMap<>();
    files.forEach(file -> starts.put(file, new Range(new Position(0, 0), new Position(0, 0))));
    return new Referent("", starts);
  }

  private Map<Path, Range> at(@Nullable Span span) {
    return span == null || !snapshot.holds(span)
        ? Map.of()
        : Map.of(snapshot.path(span), snapshot.text(snapshot.path(span)).range(span));
  }

  private static String block(String text) {
    return "```\n" + text + "\n```\n";
  }
}
