package dev.teckel.internal.lsp.assist;

import dev.teckel.internal.lsp.analysis.AssetColumns;
import dev.teckel.internal.lsp.analysis.Snapshot;
import dev.teckel.internal.lsp.text.Cursor;
import dev.teckel.internal.lsp.text.EditedText;
import dev.teckel.internal.lsp.text.YamlRepair;
import dev.teckel.internal.parser.step.Steps;
import dev.teckel.internal.parser.yaml.Node;
import dev.teckel.internal.parser.yaml.YamlScalar;
import dev.teckel.internal.tools.project.PipelineFiles;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.execution.Sql;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Position;

/** What a document expects at the cursor, and which assets are read there. */
final class CursorPlace {
  enum Kind {
    ASSET,
    COLUMN,
    EXPRESSION,
    QUERY,
    TEMPLATE,
    FUNCTION_NAME,
    INCLUDE,
    QUERY_FILE,
    OTHER
  }

  /** The mappings whose keys are columns. */
  private static final Set<String> BY_COLUMN = Set.of("mappings", "values", "set", "types");

  final Cursor cursor;
  final Path file;
  final Snapshot snapshot;
  final AssetColumns columns;

  /** Of each holder in the cursor's path, and then of the value. */
  private final List<FieldShape> shapes = new ArrayList<>();

  CursorPlace(Cursor cursor, Path file, Snapshot snapshot) {
    this.cursor = cursor;
    this.file = file;
    this.snapshot = snapshot;
    columns = new AssetColumns(snapshot);
    FieldShape shape = FieldShape.DOCUMENT;
    for (Cursor.Level level : cursor.path()) {
      shapes.add(shape.of(level.holder()));
      boolean keyless = level.key().isEmpty() && level.holder() instanceof Node.Mapping;
      shape = shape.of(level.holder()).child(keyless ? Cursor.MARK : level.key());
    }
    shapes.add(shape);
  }

  /** The shape so many levels above the value at the cursor. */
  FieldShape shape(int above) {
    return shapes.get(Math.max(0, shapes.size() - 1 - above));
  }

  /** The list or mapping so many levels above the cursor's own. */
  Optional<Node> holder(int above) {
    int index = cursor.path().size() - 1 - above;
    return index < 0 ? Optional.empty() : Optional.of(cursor.path().get(index).holder());
  }

  /** Whether a key may stand here. The first one of a mapping is still a value, until its colon. */
  boolean takesKey() {
    return cursor.onKey()
        || (cursor.bare() && cursor.text().matches("\\w*") && !cursor.path().isEmpty());
  }

  /** How many levels above the cursor's value the mapping of that key is. */
  int keyLevel() {
    return cursor.onKey() ? 1 : 0;
  }

  Kind kind() {
    String section = cursor.path().isEmpty() ? "" : cursor.path().get(0).key();
    if (section.equals("functions") && cursor.path().size() == 2) {
      return cursor.onKey() ? Kind.FUNCTION_NAME : Kind.EXPRESSION;
    }
    if (takesKey()
        && BY_COLUMN.contains(cursor.key(keyLevel()))
        && !shape(keyLevel()).child(Cursor.MARK).isUnknown()) {
      return Kind.COLUMN;
    }
    if (cursor.onKey()) {
      return Kind.OTHER;
    }
    if (cursor.path().isEmpty() || isField("sql", "query")) {
      return Kind.QUERY;
    }
    if (isField("sql", "file")) {
      return Kind.QUERY_FILE;
    }
    if (section.equals("include")) {
      return Kind.INCLUDE;
    }
    if (shape(0).is("templateUse") || isField("template", "name")) {
      return Kind.TEMPLATE;
    }
    if (shape(0).is("expression") || isField("options", "replaceWhere")) {
      return Kind.EXPRESSION;
    }
    if (shape(0).is("column") || isField("options", "partitionBy")) {
      return Kind.COLUMN;
    }
    // An argument of a template is often an asset.
    return shape(0).is("asset") || shape(1).is("arguments") ? Kind.ASSET : Kind.OTHER;
  }

  private boolean isField(String parent, String key) {
    return cursor.key(0).equals(key) && cursor.key(1).equals(parent);
  }

  /** Whether the name at the cursor is a new one. */
  boolean definesAsset() {
    return (cursor.key(0).equals("name")
            && Stream.of("input", "streamingInput", "transformation").anyMatch(shape(1)::is))
        || isField("split", "pass")
        || isField("split", "fail");
  }

  /** The innermost mapping of one of some kinds that holds the cursor. */
  Optional<Node> within(String... kinds) {
    for (int above = 0; above < cursor.path().size(); above++) {
      if (Stream.of(kinds).anyMatch(shape(above + 1)::is)) {
        return holder(above);
      }
    }
    return Optional.empty();
  }

  /** The cursor's step. One in a template is that of a use. */
  Optional<Source> step() {
    if (cursor.path().isEmpty()) {
      return columns.steps().stream()
          .filter(step -> step instanceof Sql sql && isHere(sql.querySpan()))
          .findFirst();
    }
    Optional<Node> entry = within("transformation");
    Optional<String> name = entry.flatMap(own -> Cursor.text(own, "name"));
    if (name.isEmpty() || within("template").isEmpty()) {
      return name.flatMap(columns::step);
    }
    return stepOfTemplate(name.get());
  }

  /** The last step has the name of the use, and each other one {@code use__step}. */
  private Optional<Source> stepOfTemplate(String name) {
    List<String> names =
        templateSteps().stream().map(step -> Cursor.text(step, "name").orElse("")).toList();
    if (!names.contains(name)) {
      return Optional.empty();
    }
    Optional<String> template = within("template").flatMap(own -> Cursor.text(own, "name"));
    return snapshot.members().stream()
        .sorted()
        .filter(PipelineFiles::isYaml)
        .flatMap(member -> YamlRepair.load(snapshot.text(member)).stream())
        .flatMap(tree -> tree.items("transformation").stream())
        .filter(entry -> template.isPresent() && template.equals(usedTemplate(entry)))
        .flatMap(use -> Cursor.text(use, "name").stream())
        .findFirst()
        .flatMap(
            use -> columns.step(names.indexOf(name) == names.size() - 1 ? use : use + "__" + name));
  }

  static Optional<String> usedTemplate(Node entry) {
    return Cursor.text(entry, "template")
        .or(() -> entry.field("template").flatMap(use -> Cursor.text(use, "name")));
  }

  private boolean isHere(Span place) {
    return place.isKnown() && snapshot.path(place).equals(file);
  }

  /** The steps of the template that holds the cursor. */
  List<Node> templateSteps() {
    return within("template").stream()
        .flatMap(
            template ->
                Stream.of("steps", "transformation").flatMap(key -> template.items(key).stream()))
        .toList();
  }

  /** The asset that a name means here. */
  String asset(String name) {
    return stepOfTemplate(name).map(Source::name).orElse(name);
  }

  /** The assets whose columns can be named here, outside a query. */
  List<String> sources() {
    if (cursor.key(1).equals("reference")) {
      return holder(0).flatMap(reference -> Cursor.text(reference, "asset")).stream().toList();
    }
    Optional<Node> entry = within("transformation");
    if (entry.isEmpty()) {
      return within("suite")
          .flatMap(suite -> Cursor.text(suite, "target"))
          .or(() -> within("input", "output").flatMap(own -> Cursor.text(own, "name")))
          .stream()
          .toList();
    }
    Set<String> written = new LinkedHashSet<>();
    FieldShape transformation = FieldShape.DOCUMENT.child("transformation").child("");
    for (String operation : Steps.operations()) {
      entry
          .get()
          .field(operation)
          .ifPresent(body -> collect(body, transformation.child(operation), written));
    }
    // What a variable or a parameter stands for is known only from the parsed step.
    return within("template").isPresent() || written.stream().anyMatch(name -> name.contains("${"))
        ? step()
            .map(step -> step.dependencies().stream().map(AssetRef::name).toList())
            .orElse(List.copyOf(written))
        : List.copyOf(written);
  }

  private static void collect(Node node, FieldShape shape, Set<String> assets) {
    if (node instanceof YamlScalar scalar && shape.is("asset")) {
      assets.add(scalar.value().strip());
    } else if (node instanceof Node.Sequence list) {
      list.items().forEach(item -> collect(item, shape.child(""), assets));
    } else if (node instanceof Node.Mapping mapping) {
      mapping
          .entries()
          .forEach(
              (key, entry) -> {
                if (!key.equals("pass") && !key.equals("fail")) {
                  collect(entry.value(), shape.child(key), assets);
                }
              });
    }
  }

  /** What holds the name that is defined at a place. */
  Optional<Node> definition(Span name) {
    EditedText text = snapshot.text(snapshot.path(name));
    Position inside = text.range(name).getStart();
    inside.setCharacter(inside.getCharacter() + 1);
    return Cursor.inYaml(text, inside)
        .map(found -> found.path().get(found.path().size() - 1).holder());
  }
}
