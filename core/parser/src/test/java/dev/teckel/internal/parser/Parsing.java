package dev.teckel.internal.parser;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.parser.input.CallCheck;
import dev.teckel.internal.parser.input.Document;
import dev.teckel.internal.parser.input.ParseOptions;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.source.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Parses test documents, with a catalogue of a few functions. */
final class Parsing {
  private static final List<String> FUNCTIONS = List.of("upper", "sum", "count", "lag", "median");

  private static final CallCheck CALLS =
      new CallCheck() {
        @Override
        public Optional<Diagnostic> check(Expr.Call call, Origin origin) {
          Diagnostic unknown =
              Diagnostic.error(ErrorCode.FUNCTION, "`" + call.name() + "` is not a function")
                  .at(origin);
          return FUNCTIONS.contains(call.name())
              ? Optional.empty()
              : Optional.of(Names.suggest(unknown, call.name(), FUNCTIONS));
        }

        @Override
        public boolean isExtension(String function) {
          return function.equals("median");
        }
      };

  private Parsing() {}

  /** A variable named as a secret's key is that secret's value. */
  static ParsedPipeline parse(List<Document> documents, Map<String, String> variables) {
    return PipelineParser.parse(
        documents,
        new ParseOptions(
            variables,
            Map.of(),
            (alias, scope, key) -> Optional.ofNullable(variables.get(key)),
            CALLS));
  }

  static ParsedPipeline parse(String yaml, Map<String, String> variables) {
    return parse(List.of(new Document("p.yaml", yaml)), variables);
  }

  /** A document with the input `t`, whose further text starts on line 4. */
  static String document(String rest) {
    return "version: '3.0'\ninput: [{name: t, format: csv, path: t.csv}]\noutput: [{name: t, format: csv, path: o.csv}]\n"
        + rest
        + "\n";
  }

  /** A document whose one step, `s`, has the given operation on line 6. */
  static String step(String operation) {
    return document("transformation:\n  - name: s\n" + operation.indent(4));
  }

  static Source source(String operation, Map<String, String> variables) {
    return parse(step(operation), variables).pipeline().transformations().get(0);
  }

  static TeckelException failure(String yaml, Map<String, String> variables) {
    return Objects.requireNonNull(
        catchThrowableOfType(TeckelException.class, () -> parse(yaml, variables)),
        "the document is valid");
  }

  /** One line for each error: its place, code and message. */
  static List<String> errors(String yaml) {
    return failure(yaml, Map.of()).diagnostics().stream()
        .map(
            error ->
                error.span().line()
                    + ":"
                    + error.span().column()
                    + " "
                    + error.code().orElseThrow().code()
                    + " "
                    + error.message())
        .toList();
  }

  static String everything() {
    try (var in = Parsing.class.getResourceAsStream("everything.yaml")) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
