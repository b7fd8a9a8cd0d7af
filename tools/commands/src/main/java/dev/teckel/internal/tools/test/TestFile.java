package dev.teckel.internal.tools.test;

import dev.teckel.api.JobBuilder;
import dev.teckel.api.Teckel;
import dev.teckel.internal.common.Names;
import dev.teckel.internal.common.Words;
import dev.teckel.internal.job.JobViews;
import dev.teckel.internal.parser.expr.TypeParser;
import dev.teckel.internal.parser.input.Document;
import dev.teckel.internal.parser.yaml.Node;
import dev.teckel.internal.parser.yaml.SourceFile;
import dev.teckel.internal.parser.yaml.YamlLoader;
import dev.teckel.internal.parser.yaml.YamlScalar;
import dev.teckel.internal.runtime.run.Failures;
import dev.teckel.internal.tools.text.Instants;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads one {@code *.test.yaml}: a single test, or {@code tests} with what they share. */
final class TestFile {
  private static final List<String> SHARED = List.of("pipeline", "vars", "env", "now", "given");
  private static final List<String> OF_A_TEST =
      with(SHARED, "name", "description", "expect", "error", "message");
  private static final List<String> OF_ROWS = List.of("rows", "csv", "file", "format", "options");

  private final Path path;
  private final String name;

  private TestFile(Path path, String name) {
    this.path = path;
    this.name = name;
  }

  /**
   * @param name what messages call the file
   * @throws Mistake at the first thing that is wrong with it
   */
  static List<PipelineTest> read(Path path, String name) {
    try {
      List<Diagnostic> errors = new ArrayList<>();
      Optional<Node.Mapping> root =
          YamlLoader.load(new SourceFile(name, Document.read(name, path).text()), errors::add);
      if (!errors.isEmpty()) {
        throw new Mistake(errors);
      }
      return new TestFile(path, name).tests(new Entries(root.orElseThrow()));
    } catch (TeckelException e) {
      throw new Mistake(e.diagnostics());
    } catch (NoSuchFileException e) {
      throw new Mistake(
          Diagnostic.error(ErrorCode.INPUT_UNREADABLE, "there is no file or folder `" + name + "`")
              .withHelp("to choose tests by name, use `-k`"));
    } catch (IOException e) {
      throw new Mistake(
          Diagnostic.error(
              ErrorCode.INPUT_UNREADABLE, "`" + name + "` cannot be read: " + Failures.reason(e)));
    }
  }

  private List<PipelineTest> tests(Entries root) {
    Optional<Node> tests = root.get("tests");
    if (tests.isEmpty()) {
      root.only(with(OF_A_TEST, "tests"));
      return List.of(
          test(
              root, root, String.valueOf(path.getFileName()).replaceFirst("\\.test\\.ya?ml$", "")));
    }
    root.only(with(SHARED, "tests"));
    List<PipelineTest> read = new ArrayList<>();
    for (Node test : Entries.list(tests.get(), "`tests`")) {
      read.add(test(root, Entries.of(test, "a test").only(OF_A_TEST), "test " + (read.size() + 1)));
    }
    if (read.isEmpty()) {
      throw Entries.wrong(tests.get(), "`tests`", "a list of one test or more");
    }
    return read;
  }

  private PipelineTest test(Entries shared, Entries own, String unnamed) {
    Map<String, Path> pipeline = new LinkedHashMap<>();
    for (String document : (own.get("pipeline").isPresent() ? own : shared).texts("pipeline")) {
      pipeline.put(
          beside(Path.of(name), document, own).normalize().toString(), beside(path, document, own));
    }
    if (pipeline.isEmpty()) {
      throw new Mistake(
          ErrorCode.MISSING_FIELD,
          "a test lacks the required field `pipeline`",
          own.mapping().span(),
          "give its path, from the folder of this file");
    }
    Map<String, String> variables = shared.pairs("vars");
    variables.putAll(own.pairs("vars"));
    Map<String, PipelineTest.Rows> given = new LinkedHashMap<>();
    Stream.concat(shared.entries("given").stream(), own.entries("given").stream())
        .forEach(entry -> given.put(entry.key().value(), rows(entry, with(OF_ROWS, "schema"))));
    List<PipelineTest.Expectation> expectations =
        own.entries("expect").stream().map(this::expectation).toList();
    Optional<ErrorCode> error = own.get("error").map(TestFile::code);
    if (expectations.isEmpty() == error.isEmpty()) {
      throw new Mistake(
          ErrorCode.FIELD,
          "a test needs either `expect` or `error`",
          own.mapping().span(),
          "give the rows of some asset, or the code of the error");
    }
    if (error.isEmpty() && own.get("message").isPresent()) {
      throw new Mistake(
          ErrorCode.FIELD,
          "`message` needs `error`",
          own.mapping().span(),
          "leave it out, or describe the test with `description`");
    }
    Optional<String> env = own.text("env").or(() -> shared.text("env"));
    JobBuilder job = Teckel.job().variables(variables);
    pipeline.forEach(job::file);
    env.ifPresent(job::env);
    requireUsed(own.entries("vars"), job);
    if (own.get("pipeline").isEmpty()) {
      requireUsed(shared.entries("vars"), job);
    }
    return new PipelineTest(
        name,
        own.text("name").orElse(unnamed),
        pipeline,
        variables,
        env,
        own.get("now").or(() -> shared.get("now")).map(TestFile::instant),
        given,
        own.entries("given").stream().map(entry -> entry.key().value()).toList(),
        expectations,
        error,
        own.text("message"));
  }

  /** A misspelt variable would leave its default in force, and the test would prove nothing. */
  private static void requireUsed(Collection<Node.Entry> variables, JobBuilder pipeline) {
    if (variables.isEmpty()) {
      return;
    }
    Optional<List<String>> named;
    try {
      named = pipeline.build().unwrap(JobViews.class).outline().variables();
    } catch (TeckelException loadingWillSayWhy) {
      return;
    }
    for (Node.Entry variable : variables) {
      String key = variable.key().value();
      if (named.isPresent() && !named.get().contains(key)) {
        throw new Mistake(
            Names.suggest(
                Diagnostic.error(ErrorCode.FIELD, "the pipeline uses no variable `" + key + "`")
                    .at(variable.key().span())
                    .withHelp("remove it from `vars`"),
                key,
                named.get()));
      }
    }
  }

  private static Path beside(Path file, String other, Entries place) {
    try {
      return file.resolveSibling(other);
    } catch (InvalidPathException e) {
      throw Entries.wrong(place.mapping(), "`" + Words.printable(other) + "`", "a path");
    }
  }

  private PipelineTest.Expectation expectation(Node.Entry entry) {
    PipelineTest.Rows rows = rows(entry, with(OF_ROWS, "key", "ordered"));
    return entry.value() instanceof Node.Mapping mapping
        ? new PipelineTest.Expectation(
            rows, new Entries(mapping).texts("key"), new Entries(mapping).flag("ordered"))
        : new PipelineTest.Expectation(rows, List.of(), false);
  }

  private PipelineTest.Rows rows(Node.Entry entry, List<String> known) {
    Origin origin = new Origin(entry.key().value(), entry.key().span());
    if (entry.value() instanceof Node.Sequence) {
      return new PipelineTest.Rows(
          origin,
          Optional.of(table(entry.value())),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Map.of(),
          Optional.empty());
    }
    if (!(entry.value() instanceof Node.Mapping mapping)) {
      throw Entries.wrong(
          entry.value(),
          "`" + origin.asset() + "`",
          "a list of rows, or a mapping with `rows`, `csv` or `file`");
    }
    Entries fields = new Entries(mapping).only(known);
    if (Stream.of("rows", "csv", "file").filter(key -> fields.get(key).isPresent()).count() != 1) {
      throw new Mistake(
          ErrorCode.FIELD,
          "`" + origin.asset() + "` needs exactly one of `rows`, `csv` and `file`",
          origin.span(),
          "`rows: []` is no rows");
    }
    for (String key : List.of("format", "options")) {
      if (fields.get("rows").isPresent() && fields.get(key).isPresent()) {
        throw new Mistake(
            ErrorCode.FIELD,
            "`" + key + "` does not apply to `rows`",
            origin.span(),
            "leave it out, or give the rows as `csv` or in a `file`");
      }
    }
    return new PipelineTest.Rows(
        origin,
        fields.get("rows").map(TestFile::table),
        fields.text("csv"),
        fields.text("file").map(file -> beside(path, file, fields)),
        fields.text("format"),
        fields.pairs("options"),
        fields
            .get("schema")
            .map(
                node -> TypeParser.schema(Entries.text(node, "`schema`"), origin.at(node.span()))));
  }

  private static Table table(Node rows) {
    return Table.of(
        Entries.list(rows, "`rows`").stream()
            .map(row -> fields(Entries.of(row, "a row").mapping()))
            .toList());
  }

  private static Datum.Fields fields(Node.Mapping mapping) {
    Map<String, Datum> fields = new LinkedHashMap<>();
    mapping.entries().forEach((key, entry) -> fields.put(key, datum(entry.value())));
    return new Datum.Fields(fields);
  }

  private static Datum datum(Node node) {
    if (node instanceof YamlScalar scalar) {
      return scalar.isNull() ? Datum.NULL : new Datum.Cell(scalar.value(), scalar.isTyped());
    }
    return node instanceof Node.Sequence sequence
        ? new Datum.Items(sequence.items().stream().map(TestFile::datum).toList())
        : fields((Node.Mapping) node);
  }

  private static ErrorCode code(Node node) {
    String text = Entries.text(node, "`error`");
    List<String> codes = Arrays.stream(ErrorCode.values()).map(ErrorCode::code).toList();
    return Arrays.stream(ErrorCode.values())
        .filter(code -> code.code().equals(text))
        .findFirst()
        .orElseThrow(
            () ->
                new Mistake(
                    Names.suggest(
                        Diagnostic.error(
                                ErrorCode.INVALID_CHOICE, "`" + text + "` is not an error code")
                            .at(node.span()),
                        text,
                        codes)));
  }

  private static Instant instant(Node node) {
    return Instants.parse(Entries.text(node, "`now`"))
        .orElseThrow(() -> Entries.wrong(node, "`now`", "an instant such as 2025-03-01T06:00:00Z"));
  }

  private static List<String> with(List<String> keys, String... more) {
    return Stream.concat(keys.stream(), Stream.of(more)).toList();
  }
}
