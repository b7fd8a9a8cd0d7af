package dev.teckel.internal.parser;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.parser.read.ParseContext;
import dev.teckel.internal.parser.read.ParseFindings;
import dev.teckel.internal.parser.section.DocumentReader;
import dev.teckel.internal.parser.substitution.Variables;
import dev.teckel.internal.parser.yaml.Node;
import dev.teckel.internal.parser.yaml.Overlay;
import dev.teckel.internal.parser.yaml.Replacements;
import dev.teckel.internal.parser.yaml.SourceFile;
import dev.teckel.internal.parser.yaml.YamlLoader;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Parses, merges and validates documents. */
public final class PipelineParser {
  private PipelineParser() {}

  /**
   * Reads documents, each laid over those before it, into one pipeline.
   *
   * @throws TeckelException of the kind {@code INVALID}, with every error that they hold
   */
  public static ParsedPipeline parse(List<Document> documents, ParseOptions options) {
    if (documents.isEmpty()) {
      throw TeckelException.invalid(
          Diagnostic.error(ErrorCode.MISSING_FIELD, "no document was given"));
    }
    ParseFindings findings = new ParseFindings(documents.stream().map(Document::name).toList());
    List<Node.Mapping> trees = new ArrayList<>();
    for (Document document : documents) {
      if (document.text().length() > Limits.DOCUMENT_BYTES) {
        findings.error(Document.tooLarge(document.name()));
      } else {
        YamlLoader.load(new SourceFile(document.name(), document.text()), findings::error)
            .ifPresent(trees::add);
      }
    }
    if (trees.size() < documents.size()) {
      findings.throwIfAny();
    }
    Replacements replacements = new Replacements();
    Node.Mapping merged = trees.get(0);
    for (Node.Mapping top : trees.subList(1, trees.size())) {
      replacements.note(merged, top).ifPresent(findings::error);
      merged = Overlay.merge(merged, top);
    }
    ParseContext reading = new ParseContext(findings, options);
    Pipeline pipeline = DocumentReader.read(reading.root(merged));
    findings.explainErrors(replacements::explain);
    findings.throwIfAny();
    return new ParsedPipeline(
        pipeline,
        findings.warnings(),
        findings.extensions(),
        new Variables(
            Variables.namedIn(
                Stream.concat(trees.stream(), reading.queryFiles().stream()).toList()),
            reading.resolver().defaulted()));
  }

  /** The variables that a document names, valid or not, if it is YAML. */
  public static Optional<List<String>> variablesOf(Document document) {
    return YamlLoader.load(new SourceFile(document.name(), document.text()), error -> {})
        .map(tree -> Variables.namedIn(List.of(tree)));
  }
}
