package dev.teckel.internal.parser.yaml;

import dev.teckel.internal.common.Fact;
import dev.teckel.internal.common.Limits;
import dev.teckel.internal.common.Names;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * Builds the tree of one file from the YAML library's events. The library's own tree has no bound
 * on nesting or on what aliases expand to, and stops at the first repeated key.
 */
public final class YamlLoader {
  private static final String STANDARD_TAG = "tag:yaml.org,2002:";
  private static final Set<String> TYPED_TAGS = Set.of("int", "float", "bool", "null");

  /** A long scalar counts as several nodes, or aliases of it could still fill the heap. */
  private static final int CHARS_PER_NODE = 64;

  /** A node, with its size and depth once aliases are expanded. */
  private record Anchored(Node node, long size, int height) {}

  private final SourceFile file;
  private final Consumer<Diagnostic> errors;
  private final Parser parser;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private long size;
  private int deepest;

  private YamlLoader(SourceFile file, Consumer<Diagnostic> errors) {
    this.file = file;
    this.errors = errors;
    // The library copies what it has not consumed at each refill, so a small buffer is quadratic.
    LoadSettings settings =
        LoadSettings.builder()
            .setBufferSize(file.text().length() + 1)
            .setCodePointLimit(Integer.MAX_VALUE)
            .build();
    this.parser = new ParserImpl(settings, new StreamReader(settings, Shield.hide(file.text())));
  }

  /**
   * The tree of a file, or nothing if it cannot be built.
   *
   * @param errors is told why, and of errors that leave the tree usable
   */
  public static Optional<Node.Mapping> load(SourceFile file, Consumer<Diagnostic> errors) {
    Consumer<Diagnostic> fatal = error -> errors.accept(Fact.BROKEN_FILE.add(error, file.name()));
    try {
      requirePrintable(file);
      return Optional.of(new YamlLoader(file, errors).document());
    } catch (TeckelException e) {
      e.diagnostics().forEach(fatal);
    } catch (MarkedYamlEngineException e) {
      fatal.accept(YamlErrors.explain(file, e));
    } catch (YamlEngineException | IllegalArgumentException e) {
      // The second is how snakeyaml-engine 3.2 meets an escape that is no code point.
      fatal.accept(YamlErrors.invalid(file, String.valueOf(e.getMessage()), file.span(0, 0)));
    }
    return Optional.empty();
  }

  private static void requirePrintable(SourceFile file) {
    String text = file.text();
    for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
      int c = text.codePointAt(i);
      if (!StreamReader.isPrintable(c) || Shield.isStandIn(c)) {
        throw TeckelException.invalid(
            YamlErrors.invalid(
                file,
                String.format(Locale.ROOT, "it holds the character U+%04X", c),
                file.span(i, i + 1)));
      }
    }
  }

  private Node.Mapping document() {
    Node.Mapping root = new Node.Mapping(Map.of(), file.span(0, 0));
    parser.next();
    while (!parser.checkEvent(Event.ID.StreamEnd)) {
      parser.next();
      Node node = node(1);
      parser.next();
      if (node instanceof YamlScalar scalar && scalar.value().isEmpty()) {
        continue;
      }
      if (!root.entries().isEmpty()) {
        throw failure(
            ErrorCode.SYNTAX,
            "holds a second YAML document; to merge two, give them as two files",
            node.span());
      }
      if (!(node instanceof Node.Mapping mapping)) {
        String fault = "is not a mapping with fields such as `version`, `input` and `output`";
        throw TeckelException.invalid(
            NoBreakSpaces.in(file).orElse(error(ErrorCode.FIELD, fault, node.span())));
      }
      root = mapping;
    }
    return root;
  }

  private Node node(int depth) {
    Event event = parser.next();
    if (event instanceof AliasEvent alias) {
      return alias(alias, depth);
    }
    long sizeBefore = size;
    int deepestBefore = deepest;
    deepest = 0;
    grow(
        event instanceof ScalarEvent scalar ? 1 + scalar.getValue().length() / CHARS_PER_NODE : 1,
        depth,
        event);
    Node node =
        switch (event.getEventId()) {
          case SequenceStart -> sequence(event, depth);
          case MappingStart -> mapping(event, depth);
          default -> scalar((ScalarEvent) event);
        };
    ((NodeEvent) event)
        .getAnchor()
        .ifPresent(
            anchor ->
                anchors.put(
                    anchor.getValue(), new Anchored(node, size - sizeBefore, deepest - depth)));
    deepest = Math.max(deepest, deepestBefore);
    return node;
  }

  private Node alias(AliasEvent event, int depth) {
    String name = event.getAlias().getValue();
    Anchored target = anchors.get(name);
    if (target == null) {
      Diagnostic unknown =
          YamlErrors.invalid(
                  file, "no anchor `&" + name + "` is complete before this alias", span(event))
              .withHelp("put quotes around text that starts with `*`");
      throw TeckelException.invalid(Names.suggest(unknown, name, new TreeSet<>(anchors.keySet())));
    }
    grow(target.size(), depth + target.height(), event);
    return target.node();
  }

  private void grow(long nodes, int depth, Event event) {
    size += nodes;
    deepest = Math.max(deepest, depth);
    if (depth > Limits.YAML_NESTING) {
      throw failure(
          ErrorCode.LIMIT,
          "is nested more than " + Limits.YAML_NESTING + " levels deep",
          span(event));
    }
    if (size > Limits.YAML_NODES) {
      throw failure(
          ErrorCode.LIMIT,
          "has more than " + Limits.YAML_NODES + " values once its aliases are expanded",
          span(event));
    }
  }

  private Node sequence(Event start, int depth) {
    List<Node> items = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.SequenceEnd)) {
      items.add(node(depth + 1));
    }
    return new Node.Sequence(items, span(start, parser.next()));
  }

  private Node mapping(Event start, int depth) {
    Map<String, Node.Entry> entries = new LinkedHashMap<>();
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      Node keyNode = node(depth + 1);
      if (!(keyNode instanceof YamlScalar key)) {
        throw failure(
            ErrorCode.SYNTAX,
            "has a list or mapping as a key; put quotes around text that starts with `{` or `[`",
            keyNode.span());
      }
      Node.Entry earlier = entries.putIfAbsent(key.value(), new Node.Entry(key, node(depth + 1)));
      if (earlier != null) {
        errors.accept(
            error(ErrorCode.SYNTAX, "repeats the key `" + key.value() + "`", key.span())
                .withNote("it is first given at " + earlier.key().span()));
      }
    }
    Node.Entry inherited = entries.get("<<");
    if (inherited != null && inherited.key().isTyped()) {
      entries.remove("<<");
      inherit(inherited, entries);
    }
    return new Node.Mapping(entries, span(start, parser.next()));
  }

  private void inherit(Node.Entry merge, Map<String, Node.Entry> entries) {
    for (Node source :
        merge.value() instanceof Node.Sequence several ? several.items() : List.of(merge.value())) {
      if (!(source instanceof Node.Mapping mapping)) {
        throw failure(
            ErrorCode.SYNTAX, "gives `<<` something other than mappings", merge.key().span());
      }
      mapping.entries().forEach(entries::putIfAbsent);
    }
  }

  private Node scalar(ScalarEvent event) {
    boolean typed = event.getScalarStyle() == ScalarStyle.PLAIN;
    if (event.getTag().isPresent()) {
      String tag = event.getTag().get();
      String type = tag.startsWith(STANDARD_TAG) ? tag.substring(STANDARD_TAG.length()) : tag;
      typed = TYPED_TAGS.contains(type);
      if (!typed && !type.equals("str")) {
        throw failure(
            ErrorCode.SYNTAX,
            "has the unknown tag `" + tag + "`; put quotes around text that starts with `!`",
            span(event));
      }
    }
    int end = offset(event.getEndMark());
    return new YamlScalar(
        file,
        Shield.reveal(event.getValue()),
        event.getScalarStyle(),
        typed,
        afterProperties(offset(event.getStartMark()), end),
        end);
  }

  /** An event starts at its anchor or tag, and no scalar starts as those do. */
  private int afterProperties(int start, int end) {
    String text = file.text();
    int offset = start;
    while (offset < end && (text.charAt(offset) == '&' || text.charAt(offset) == '!')) {
      while (offset < end && !Character.isWhitespace(text.charAt(offset))) {
        offset++;
      }
      while (offset < end && Character.isWhitespace(text.charAt(offset))) {
        offset++;
      }
    }
    return offset;
  }

  private int offset(Optional<Mark> mark) {
    return file.offsetOf(mark.orElseThrow().getIndex());
  }

  private Span span(Event event) {
    return span(event, event);
  }

  private Span span(Event first, Event last) {
    return file.span(offset(first.getStartMark()), offset(last.getEndMark()));
  }

  private Diagnostic error(ErrorCode code, String predicate, Span span) {
    return Diagnostic.error(code, "`" + file.name() + "` " + predicate).at(span);
  }

  private TeckelException failure(ErrorCode code, String predicate, Span span) {
    return TeckelException.invalid(error(code, predicate, span));
  }
}
