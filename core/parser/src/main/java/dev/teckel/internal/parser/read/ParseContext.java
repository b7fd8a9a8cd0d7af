package dev.teckel.internal.parser.read;

import dev.teckel.internal.parser.expr.Subject;
import dev.teckel.internal.parser.expr.Syntax;
import dev.teckel.internal.parser.input.CallCheck;
import dev.teckel.internal.parser.input.Document;
import dev.teckel.internal.parser.input.ParseOptions;
import dev.teckel.internal.parser.macro.Macros;
import dev.teckel.internal.parser.substitution.Resolver;
import dev.teckel.internal.parser.yaml.Node;
import dev.teckel.internal.parser.yaml.SourceFile;
import dev.teckel.internal.parser.yaml.YamlScalar;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** What all the readers of one merged document share. */
public final class ParseContext {
  private final ParseFindings findings;
  private final ParseOptions options;
  private final Resolver resolver;
  private final AssetNames assets;
  private final Macros macros;
  private final List<Node> queryFiles = new ArrayList<>();
  private Map<String, Span> templates = Map.of();
  private boolean lenientCast;

  /** Starts a reading that tells {@code findings} what it meets. */
  public ParseContext(ParseFindings findings, ParseOptions options) {
    this.findings = findings;
    this.options = options;
    this.resolver = new Resolver(options.variables(), options.environment());
    this.assets = new AssetNames(findings);
    this.macros = new Macros(options.calls());
  }

  /** The whole document as a value. */
  public Value root(Node.Mapping document) {
    return new Value(this, Subject.DOCUMENT, "the document", document, document.span());
  }

  /** Looks a secret up, so that placeholders can name it from now on. */
  public void declareSecret(String alias, Optional<String> scope, String key) {
    resolver.declare(alias, options.secrets().find(alias, scope, key));
  }

  /** Makes {@code CAST} mean {@code TRY_CAST} from now on, as version 2.0 has it. */
  public void useLenientCast() {
    lenientCast = true;
  }

  public AssetNames assets() {
    return assets;
  }

  /** Keeps the places of the templates. */
  public void noteTemplates(Map<String, Span> places) {
    templates = places;
  }

  /** What has been defined so far. */
  public Outline outline(List<String> environments, Optional<List<String>> variables) {
    return new Outline(assets.places(), macros.places(), templates, environments, variables);
  }

  public Macros macros() {
    return macros;
  }

  public ParseOptions options() {
    return options;
  }

  public ParseFindings findings() {
    return findings;
  }

  public Resolver resolver() {
    return resolver;
  }

  /** A file of SQL, as if its text stood in the document. */
  YamlScalar queryFile(String path, Origin at) {
    Document file = options.files().query(path, at);
    YamlScalar text = YamlScalar.whole(new SourceFile(file.name(), file.text()));
    queryFiles.add(text);
    return text;
  }

  /** The files of SQL that have been read. */
  public List<Node> queryFiles() {
    return List.copyOf(queryFiles);
  }

  CallCheck calls() {
    return options.calls();
  }

  public Syntax syntax(BiConsumer<String, Span> extensions) {
    return new Syntax(assets.announced(), lenientCast, extensions);
  }
}
