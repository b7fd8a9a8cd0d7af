package dev.teckel.internal.tools.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.teckel.internal.job.CatalogueCalls;
import dev.teckel.internal.parser.PipelineParser;
import dev.teckel.internal.parser.input.Document;
import dev.teckel.internal.parser.input.ParseOptions;
import dev.teckel.internal.parser.step.Steps;
import dev.teckel.internal.runtime.json.JsonTree;
import dev.teckel.internal.runtime.json.JsonWriter;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/**
 * Holds the schema to the parser. A document that uses every field is changed in one place at a
 * time, and the parser's complaint says what the schema must allow there.
 */
class DocumentSchemaTest {
  private static final Path REPOSITORY = Path.of(System.getProperty("teckel.repository"));
  private static final Map<?, ?> TREE = (Map<?, ?>) JsonTree.read(DocumentSchema.json());
  private static final Schema SCHEMA =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
          .getSchema(DocumentSchema.json(), InputFormat.JSON);
  private static final Pattern FIELDS = Pattern.compile("the fields here are (.*)");
  private static final Pattern CHOICES = Pattern.compile("needs one of (.*) for `");
  private static final List<String> OF_A_USE = List.of("template", "parameters", "with");
  private static final String NONSENSE = "qqqqqqqqqqqq";

  private final Map<Object, Object> document =
      load(
          REPOSITORY.resolve(
              "core/parser/src/test/resources/dev/teckel/internal/parser/everything.yaml"));

  /** A mapping of the document, with the schemas that may apply to it. */
  private record Place(String path, Map<Object, Object> mapping, List<Map<?, ?>> schemas) {}

  @SuppressWarnings("unchecked")
  private static Map<Object, Object> load(Path file) {
    try {
      return (Map<Object, Object>)
          new Load(LoadSettings.builder().setSchema(new CoreSchema()).build())
              .loadFromString(Files.readString(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<?> schemaErrors(Object document) {
    return SCHEMA.validate(JsonWriter.line(document, UnaryOperator.identity()), InputFormat.JSON);
  }

  private List<Diagnostic> parserErrors() {
    try {
      PipelineParser.parse(
          List.of(new Document("p", JsonWriter.line(document, UnaryOperator.identity()))),
          new ParseOptions(
              Map.of(),
              Map.of(),
              (alias, scope, key) -> Optional.of("secret"),
              new CatalogueCalls()));
      return List.of();
    } catch (TeckelException e) {
      return e.diagnostics();
    }
  }

  /** What the parser lists when a field has a value that it cannot know. */
  private Optional<List<String>> listed(Place place, Object key, Pattern list) {
    Map<Object, Object> before = new LinkedHashMap<>(place.mapping());
    place.mapping().put(key, NONSENSE);
    Optional<List<String>> found =
        parserErrors().stream()
            .filter(error -> error.message().contains("`" + NONSENSE + "`"))
            .map(error -> list.matcher(error.message() + "\n" + error.help().orElse("")))
            .filter(Matcher::find)
            .map(match -> List.of(match.group(1).split(", ", -1)))
            .findFirst();
    place.mapping().clear();
    place.mapping().putAll(before);
    return found;
  }

  /** A schema and all that it refers to, as far as they apply to a value. */
  private static Stream<Map<?, ?>> flat(Object schema, Object value) {
    if (!(schema instanceof Map<?, ?> own)) {
      return Stream.empty();
    }
    if (own.get("$ref") instanceof String reference) {
      return flat(
          ((Map<?, ?>) TREE.get("definitions")).get(reference.replace("#/definitions/", "")),
          value);
    }
    if (own.containsKey("if")) {
      return value instanceof Map<?, ?> check
              && own.get("if").toString().contains("{const=" + check.get("type") + "}")
          ? flat(own.get("then"), value)
          : Stream.empty();
    }
    Stream<?> parts =
        Stream.of("anyOf", "allOf")
            .filter(own::containsKey)
            .flatMap(key -> ((List<?>) own.get(key)).stream());
    return Stream.concat(Stream.of(own), parts.flatMap(part -> flat(part, value)));
  }

  private static List<Map<?, ?>> below(List<Map<?, ?>> schemas, Object key, Object value) {
    return schemas.stream()
        .map(
            schema ->
                key instanceof Integer
                    ? schema.get("items")
                    : schema.get("properties") instanceof Map<?, ?> fields
                        ? fields.get(key)
                        : schema.get("additionalProperties"))
        .flatMap(schema -> flat(schema, value))
        .toList();
  }

  @SuppressWarnings("unchecked")
  private static Stream<Place> places(String path, Object value, List<Map<?, ?>> schemas) {
    if (value instanceof List<?> items) {
      return IntStream.range(0, items.size())
          .boxed()
          .flatMap(i -> places(path + "/" + i, items.get(i), below(schemas, i, items.get(i))));
    }
    if (!(value instanceof Map<?, ?> mapping)) {
      return Stream.empty();
    }
    return Stream.concat(
        Stream.of(new Place(path, (Map<Object, Object>) mapping, schemas)),
        mapping.entrySet().stream()
            .flatMap(
                field ->
                    places(
                        path + "/" + field.getKey(),
                        field.getValue(),
                        below(schemas, field.getKey(), field.getValue()))));
  }

  private List<Place> places() {
    List<Place> places = places("", document, flat(TREE, document).toList()).toList();
    assertThat(places).hasSizeGreaterThan(100);
    return places;
  }

  private static Set<Object> gathered(List<Map<?, ?>> schemas, String keyword) {
    return schemas.stream()
        .map(schema -> schema.get(keyword))
        .flatMap(
            found ->
                found instanceof Map<?, ?> fields
                    ? fields.keySet().stream()
                    : found instanceof List<?> items ? items.stream() : Stream.empty())
        .filter(String.class::isInstance)
        .collect(Collectors.toSet());
  }

  @Test
  void everyMappingHasTheParsersFields() {
    for (Place place : places()) {
      Optional<List<String>> known = listed(place, NONSENSE, FIELDS);
      assertThat(
              place.schemas().stream()
                  .anyMatch(schema -> Objects.equals(schema.get("additionalProperties"), false)))
          .as(place.path())
          .isEqualTo(known.isPresent());
      known.ifPresent(
          fields ->
              assertThat(gathered(place.schemas(), "properties"))
                  .as(place.path())
                  .containsExactlyInAnyOrderElementsOf(
                      place.path().matches("/transformation/\\d+")
                          ? Stream.of(fields, Steps.operations(), OF_A_USE)
                              .flatMap(Collection::stream)
                              .distinct()
                              .toList()
                          : fields));
    }
  }

  @Test
  void everyChoiceAndEveryRequiredFieldIsTheParsers() {
    for (Place place :
        places().stream()
            .filter(
                place ->
                    !gathered(place.schemas(), "properties").isEmpty()
                        && !place.path().endsWith("/options"))
            .toList()) {
      for (Object key :
          gathered(place.schemas(), "properties").stream()
              .filter(key -> !Steps.operations().contains(key) && !key.equals("template"))
              .toList()) {
        // Components add formats, so the schema only suggests those.
        if (!key.equals("format") || !place.path().matches("(?i).*put/\\d+")) {
          assertThat(gathered(below(place.schemas(), key, NONSENSE), "enum"))
              .as("%s/%s", place.path(), key)
              .containsExactlyInAnyOrderElementsOf(
                  key.equals("rule") ? List.of() : listed(place, key, CHOICES).orElse(List.of()));
        }
      }
      Map<Object, Object> all = new LinkedHashMap<>(place.mapping());
      for (Object key :
          gathered(place.schemas(), "required").stream()
              .filter(key -> !place.path().isEmpty() || key.equals("version"))
              .toList()) {
        place.mapping().remove(key);
        assertThat(parserErrors()).as("%s without %s", place.path(), key).isNotEmpty();
        place.mapping().putAll(all);
      }
    }
  }

  @Test
  void aValidatorTakesWhatTheParserTakesAndFindsSlips() throws IOException {
    assertThat(parserErrors()).isEmpty();
    assertThat(schemaErrors(document)).isEmpty();
    try (Stream<Path> examples = Files.walk(REPOSITORY.resolve("examples"));
        Stream<Path> workloads = Files.walk(REPOSITORY.resolve("testing/benchmarks/workloads"))) {
      assertThat(
              Stream.concat(examples, workloads)
                  .filter(file -> file.toString().matches(".*(?<!\\.test)\\.yaml")))
          .isNotEmpty()
          .allSatisfy(
              file -> {
                // An included file is judged as a part of a pipeline.
                Map<Object, Object> whole =
                    new LinkedHashMap<>(
                        file.getParent().endsWith("shared")
                            ? Map.of("version", "3.0", "include", "")
                            : Map.of());
                whole.putAll(load(file));
                assertThat(schemaErrors(whole)).isEmpty();
              });
    }
    Function<Map<String, ?>, List<?>> ofStep =
        step -> {
          document.put("transformation", List.of(step));
          return schemaErrors(document);
        };
    assertThat(
            ofStep.apply(
                Map.of("name", "s", "x-note", 1, "limit", Map.of("from", "t", "count", "${N}"))))
        .isEmpty();
    assertThat(ofStep.apply(Map.of("name", "s", "limit", Map.of("from", "t", "count", "ten"))))
        .isNotEmpty();
    assertThat(ofStep.apply(Map.of("name", "s", "limit", Map.of("from", "t")))).isNotEmpty();
    assertThat(ofStep.apply(Map.of("name", "s"))).isNotEmpty();
  }
}
