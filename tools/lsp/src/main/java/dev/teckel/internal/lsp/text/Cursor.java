package dev.teckel.internal.lsp.text;

import dev.teckel.internal.parser.lex.Lexer;
import dev.teckel.internal.parser.yaml.Node;
import dev.teckel.internal.parser.yaml.YamlScalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Position;

/**
 * A position in the tree of a file. It is found by writing a mark there, and loading the file.
 *
 * @param mended the file's text, changed as far as it must be to load
 * @param path what holds the cursor, from the top; none in a file of SQL
 * @param marked the key or value at the cursor, as YAML decodes it, with {@link #MARK} in it
 * @param bare whether that is written without quotes
 */
public record Cursor(String mended, List<Level> path, boolean onKey, String marked, boolean bare) {
  /** It is part of a word, to YAML and in an expression. */
  public static final String MARK = "zq0cursor0qz";

  /** A mapping with the key that leads on, or a list with an empty one. */
  public record Level(Node holder, String key) {}

  public Cursor {
    path = List.copyOf(path);
  }

  public static Cursor inQuery(EditedText text, Position at) {
    int line = Math.min(at.getLine(), text.lines().size() - 1);
    String written = text.line(line);
    int column = Math.min(at.getCharacter(), written.length());
    return new Cursor(
        text.text(),
        List.of(),
        false,
        text.with(line, written.substring(0, column) + MARK + written.substring(column)).text(),
        false);
  }

  /** Nothing in a comment, or where the file cannot be mended. */
  public static Optional<Cursor> inYaml(EditedText text, Position at) {
    int line = at.getLine();
    if (line >= text.lines().size()) {
      return Optional.empty();
    }
    String written = text.line(line);
    int column = Math.min(at.getCharacter(), written.length());
    int end = column;
    while (end < written.length() && Lexer.continuesWord(written.charAt(end))) {
      end++;
    }
    String head = written.substring(0, column) + MARK + written.substring(column, end);
    String tail = written.substring(end);
    List<String> ways =
        Stream.of(
                head + tail,
                head + ": " + tail,
                YamlRepair.closed(head + tail),
                YamlRepair.closed(head))
            .distinct()
            .toList();
    return find(text, line, ways)
        .or(() -> find(YamlRepair.mended(text.with(line, "")), line, ways));
  }

  private static Optional<Cursor> find(EditedText text, int line, List<String> ways) {
    for (String way : ways) {
      Optional<Node.Mapping> tree = YamlRepair.load(text.with(line, way));
      if (tree.isPresent()) {
        // A key that is only the mark goes with its colon.
        String unmarked = way.replaceFirst("(?<=^|[\\s{,])" + MARK + ": ", "").replace(MARK, "");
        return search(tree.get(), new ArrayList<>(), text.with(line, unmarked).text());
      }
    }
    return Optional.empty();
  }

  private static Optional<Cursor> search(Node node, List<Level> path, String mended) {
    if (node instanceof YamlScalar scalar) {
      return scalar.value().contains(MARK)
          ? Optional.of(new Cursor(mended, path, false, scalar.value(), scalar.isTyped()))
          : Optional.empty();
    }
    List<Map.Entry<String, Node>> children =
        node instanceof Node.Mapping mapping
            ? mapping.entries().entrySet().stream()
                .map(entry -> Map.entry(entry.getKey(), entry.getValue().value()))
                .toList()
            : ((Node.Sequence) node).items().stream().map(item -> Map.entry("", item)).toList();
    for (Map.Entry<String, Node> child : children) {
      path.add(new Level(node, child.getKey().replace(MARK, "")));
      Optional<Cursor> found =
          child.getKey().contains(MARK)
              ? Optional.of(new Cursor(mended, path, true, child.getKey(), true))
              : search(child.getValue(), path, mended);
      if (found.isPresent()) {
        return found;
      }
      path.remove(path.size() - 1);
    }
    return Optional.empty();
  }

  /** The key or value, as it is without the mark. */
  public String text() {
    return marked.replace(MARK, "");
  }

  public String before() {
    return marked.substring(0, marked.indexOf(MARK));
  }

  /** The key so many levels above the cursor, or nothing. */
  public String key(int above) {
    return above < path.size() ? path.get(path.size() - 1 - above).key() : "";
  }

  /** The text of a mapping's field. */
  public static Optional<String> text(Node node, String key) {
    return node.field(key)
        .filter(YamlScalar.class::isInstance)
        .map(value -> ((YamlScalar) value).value().replace(MARK, "").strip());
  }
}
