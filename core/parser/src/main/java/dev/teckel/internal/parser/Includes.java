package dev.teckel.internal.parser;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.parser.input.Document;
import dev.teckel.internal.parser.input.SourceFiles;
import dev.teckel.internal.parser.read.Fields;
import dev.teckel.internal.parser.read.ParseContext;
import dev.teckel.internal.parser.read.Value;
import dev.teckel.internal.parser.yaml.Node;
import dev.teckel.internal.parser.yaml.Overlay;
import dev.teckel.internal.parser.yaml.SourceFile;
import dev.teckel.internal.parser.yaml.YamlLoader;
import dev.teckel.internal.parser.yaml.YamlScalar;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Adds to a document what the files under its {@code include} hold. Each file counts once. */
final class Includes {
  private static final String KEY = "include";
  private static final String SQL = ".sql";

  private final ParseContext reading;
  private final Set<String> seen;
  private final List<String> open = new ArrayList<>();
  private final List<Node> trees = new ArrayList<>();
  private boolean complete = true;

  /** The documents that were given are not included again. */
  Includes(ParseContext reading, List<String> given) {
    this.reading = reading;
    this.seen = new HashSet<>(given);
  }

  /** The files that were included. */
  List<Node> trees() {
    return trees;
  }

  /** Whether every file could be read. */
  boolean isComplete() {
    return complete;
  }

  /** The document, followed in each section by the entries of its files in their order. */
  Node.Mapping addTo(Node.Mapping document) {
    Node.Mapping whole = document;
    Optional<Value> section = reading.root(document).peek(KEY).filter(value -> !value.isNull());
    for (Value entry :
        section.map(list -> list.isList() ? list.peekItems() : List.of(list)).orElse(List.of())) {
      open.add(entry.span().file());
      for (Document file : files(entry)) {
        Optional<Node.Mapping> tree = seen.add(file.name()) ? load(file) : Optional.empty();
        if (tree.isPresent()) {
          trees.add(tree.get());
          whole = join(whole, addTo(tree.get()), "");
        }
      }
      open.remove(open.size() - 1);
    }
    return whole;
  }

  private List<Document> files(Value entry) {
    String pattern = entry.nonEmptyText();
    try {
      if (open.size() > Limits.REUSE_NESTING) {
        entry.reject(
            ErrorCode.LIMIT, "includes files more than " + Limits.REUSE_NESTING + " levels deep");
      }
      if (!entry.isBroken()) {
        SourceFiles.Included found = reading.options().files().include(pattern, entry.span());
        if (found.searched() || !open.contains(found.files().get(0).name())) {
          return found.files();
        }
        String name = found.files().get(0).name();
        entry.report(
            Diagnostic.error(
                    ErrorCode.CYCLE,
                    "`"
                        + name
                        + "` includes itself: "
                        + String.join(" -> ", open.subList(open.indexOf(name), open.size()))
                        + " -> "
                        + name)
                .at(entry.span()));
      }
    } catch (TeckelException unreadable) {
      unreadable.diagnostics().forEach(entry::report);
    }
    complete = false;
    return List.of();
  }

  private Optional<Node.Mapping> load(Document file) {
    reading.findings().alsoRead(file.name());
    SourceFile source = new SourceFile(file.name(), file.text());
    Optional<Node.Mapping> tree =
        file.name().toLowerCase(Locale.ROOT).endsWith(SQL)
            ? Optional.of(query(file.name(), source))
            : YamlLoader.load(source, reading.findings()::error);
    complete &= tree.isPresent();
    return tree;
  }

  /** A file of SQL is one step, which is named as the file is. */
  private static Node.Mapping query(String path, SourceFile file) {
    String name =
        path.substring(
            Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1,
            path.length() - SQL.length());
    YamlScalar title = YamlScalar.title(file, name);
    Node.Mapping step =
        Overlay.merge(
            Node.Mapping.of(title, "name", title),
            Node.Mapping.of(title, "sql", Node.Mapping.of(title, "query", YamlScalar.whole(file))));
    return Node.Mapping.of(title, "transformation", new Node.Sequence(List.of(step), title.span()));
  }

  /** Lists are joined, and mappings key by key. Nothing is replaced. */
  private Node.Mapping join(Node.Mapping own, Node.Mapping added, String path) {
    Map<String, Node.Entry> entries = new LinkedHashMap<>(own.entries());
    added
        .entries()
        .forEach(
            (key, entry) -> {
              if (!Fields.isPrivate(key)
                  && !(path.isEmpty() && key.equals(KEY))
                  && !entry.value().isNull()) {
                entries.merge(
                    key,
                    entry,
                    (first, second) ->
                        first.value().isNull()
                            ? second
                            : new Node.Entry(first.key(), join(first, second, path + key)));
              }
            });
    return new Node.Mapping(entries, own.span());
  }

  private Node join(Node.Entry first, Node.Entry second, String path) {
    if (first.value() instanceof Node.Mapping own && second.value() instanceof Node.Mapping added) {
      return join(own, added, path + ".");
    }
    if (first.value() instanceof Node.Sequence own
        && second.value() instanceof Node.Sequence added) {
      return new Node.Sequence(
          Stream.concat(own.items().stream(), added.items().stream()).toList(), own.span());
    }
    if (!(first.value() instanceof YamlScalar own
        && second.value() instanceof YamlScalar added
        && own.value().equals(added.value()))) {
      reading
          .findings()
          .error(
              Diagnostic.error(
                      ErrorCode.FIELD, "`" + path + "` is defined twice, in different ways")
                  .at(second.key().span())
                  .withNote("it is first defined at " + first.key().span())
                  .withHelp("an included file adds to a pipeline, and replaces nothing"));
    }
    return first.value();
  }
}
