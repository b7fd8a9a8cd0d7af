package dev.teckel.internal.parser;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.parser.read.Findings;
import dev.teckel.internal.parser.read.Reading;
import dev.teckel.internal.parser.section.DocumentReader;
import dev.teckel.internal.parser.yaml.Node;
import dev.teckel.internal.parser.yaml.Overlay;
import dev.teckel.internal.parser.yaml.SourceFile;
import dev.teckel.internal.parser.yaml.YamlLoader;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.ArrayList;
import java.util.List;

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
    Findings findings = new Findings(documents.stream().map(Document::name).toList());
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
    Node.Mapping merged = trees.stream().reduce(Overlay::merge).orElseThrow();
    Pipeline pipeline = DocumentReader.read(new Reading(findings, options).root(merged));
    findings.throwIfAny();
    return new ParsedPipeline(pipeline, findings.warnings(), findings.extensions());
  }
}
