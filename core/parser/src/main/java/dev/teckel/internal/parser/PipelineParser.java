package dev.teckel.internal.parser;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.parser.input.Document;
import dev.teckel.internal.parser.input.ParseOptions;
import dev.teckel.internal.parser.read.Outline;
import dev.teckel.internal.parser.read.ParseContext;
import dev.teckel.internal.parser.read.ParseFindings;
import dev.teckel.internal.parser.read.Value;
import dev.teckel.internal.parser.section.DocumentReader;
import dev.teckel.internal.parser.section.EnvironmentSection;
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
  private final List<Document> documents;
  private final ParseFindings findings;
  private final ParseContext reading;
  private List<String> environments = List.of();
  private boolean withoutMissingFiles;
  private Optional<Pipeline> drafted = Optional.empty();

  /** The documents and what they include, once all of that is read. */
  private Optional<List<Node>> files = Optional.empty();

  private PipelineParser(List<Document> documents, ParseOptions options) {
    this.documents = documents;
    findings = new ParseFindings(documents.stream().map(Document::name).toList());
    reading = new ParseContext(findings, options);
  }

  /**
   * What documents define, as far as they can be read. It does not matter whether they are valid.
   */
  public static Outline outline(List<Document> documents, ParseOptions options) {
    PipelineParser parser = new PipelineParser(documents, options);
    try {
      return parser.read().outline();
    } catch (TeckelException invalid) {
      return parser.outline();
    }
  }

  /**
   * Reads documents, each laid over those before it, into one pipeline.
   *
   * @throws TeckelException of the kind {@code INVALID}, with every error that they hold
   */
  public static ParsedPipeline parse(List<Document> documents, ParseOptions options) {
    return new PipelineParser(documents, options).read();
  }

  /** Reads on past errors, and past included files that cannot be read, as an editor needs. */
  public static ParsedDraft draft(List<Document> documents, ParseOptions options) {
    PipelineParser parser = new PipelineParser(documents, options);
    parser.withoutMissingFiles = true;
    List<Diagnostic> errors = List.of();
    try {
      parser.read();
    } catch (TeckelException invalid) {
      errors = invalid.diagnostics();
    }
    return new ParsedDraft(parser.drafted, errors, parser.outline(), parser.reading);
  }

  private Outline outline() {
    return reading.outline(
        environments,
        files.map(
            trees ->
                Variables.namedIn(
                    Stream.concat(trees.stream(), reading.queryFiles().stream()).toList())));
  }

  private ParsedPipeline read() {
    if (documents.isEmpty()) {
      throw TeckelException.invalid(
          Diagnostic.error(ErrorCode.MISSING_FIELD, "no document was given"));
    }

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
    EnvironmentSection.read(reading.root(merged));
    Includes includes = new Includes(reading, documents.stream().map(Document::name).toList());
    Value root = reading.root(includes.addTo(merged));
    environments = EnvironmentSection.read(root);
    if (!includes.isComplete() && !withoutMissingFiles) {
      // Whatever the missing files define would be an error too.
      findings.throwIfAny();
    }
    files = Optional.of(Stream.<Node>concat(trees.stream(), includes.trees().stream()).toList());
    EnvironmentSection.requireChosen(root, environments);
    Pipeline pipeline = DocumentReader.read(root);
    drafted = Optional.of(pipeline);
    findings.explainErrors(replacements::explain);
    findings.throwIfAny();
    Outline outline = outline();
    return new ParsedPipeline(
        pipeline,
        findings.warnings(),
        findings.extensions(),
        new Variables(outline.variables().orElseThrow(), reading.resolver().defaulted()),
        outline);
  }
}
