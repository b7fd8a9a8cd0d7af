package dev.teckel.internal.job;

import dev.teckel.api.SecretsProvider;
import dev.teckel.internal.common.Diagnostics;
import dev.teckel.internal.files.publish.Digest;
import dev.teckel.internal.parser.ParsedPipeline;
import dev.teckel.internal.parser.PipelineParser;
import dev.teckel.internal.parser.input.Document;
import dev.teckel.internal.parser.input.ParseOptions;
import dev.teckel.internal.parser.input.SecretLookup;
import dev.teckel.internal.parser.read.Outline;
import dev.teckel.internal.runtime.enrich.HttpEndpoint;
import dev.teckel.internal.runtime.files.FileOptions;
import dev.teckel.internal.runtime.files.SideFiles;
import dev.teckel.internal.runtime.output.IncrementRules;
import dev.teckel.internal.runtime.report.Notifier;
import dev.teckel.internal.runtime.run.RunLog;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.columns.Enrich;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads and parses a job's documents. Every secret that it resolves goes into the log's mask. */
public final class PipelineLoader {
  private static final String CLOCK =
      "(?is).*\\b(?:current_(?:date|time)|curdate|localtimestamp|now\\s*\\(|unix_timestamp\\s*\\(\\s*\\)).*";

  /** Stand-ins for a secret that reads as a name or as text, as a URL, and as a number. */
  private static final List<String> STAND_INS =
      List.of("zq0unresolved0qz", "https://zq0.invalid/", "1000000007");

  private final JobSettings settings;
  private final RunLog log;
  private final List<Document> documents;

  private final DocumentFiles files;

  PipelineLoader(JobSettings settings, RunLog log) {
    this.settings = settings;
    this.log = log;
    files = settings.documents().files().get();
    documents = settings.documents().sources().stream().map(files::document).toList();
  }

  private Stream<String> texts() {
    return Stream.concat(documents.stream(), files.named().stream()).map(Document::text);
  }

  /** A text that is the same for the same documents, variables and choice of outputs. */
  String digest() {
    Digest digest = new Digest().add(settings.rerun().only() + " " + settings.rerun().now());
    texts().forEach(digest::add);
    settings.documents().env().ifPresent(digest::add);
    // The clock is an input too: tomorrow's snapshot of the same rows is a new one.
    if (settings.rerun().now().isEmpty() && texts().anyMatch(text -> text.matches(CLOCK))) {
      digest.add(LocalDate.now(ZoneOffset.UTC).toString());
    }
    Map<String, String> variables = new TreeMap<>(settings.documents().environment());
    variables.putAll(settings.documents().variables());
    variables.forEach(
        (name, value) -> {
          if (namesVariable(name)) {
            digest.add(name).add(value);
          }
        });
    return digest.toString();
  }

  private boolean namesVariable(String name) {
    return mentions("${" + name + "}") || mentions("${" + name + ":");
  }

  /** Whether the documents, or the files of queries that they name, hold a variable. */
  public boolean usesVariable(String name) {
    load();
    return namesVariable(name);
  }

  /** Whether any document holds a word, wherever that may be. */
  boolean mentions(String word) {
    return texts().anyMatch(text -> text.contains(word));
  }

  /** The pipeline, with everything checked that needs no data. Its warnings go to the log. */
  public Pipeline load() {
    ParsedPipeline parsed = parse(this::findSecret);
    List<Diagnostic> found = new ArrayList<>(parsed.warnings());
    for (Source step : parsed.pipeline().transformations()) {
      if (step instanceof Enrich enrich) {
        found.addAll(HttpEndpoint.inspect(enrich));
      }
    }
    found.addAll(misspelt(parsed));
    found.addAll(Notifier.inspect(parsed.pipeline().config()));
    found.addAll(FileOptions.inspect(parsed.pipeline(), backendName(parsed.pipeline())));
    found.addAll(
        new IncrementRules(parsed.pipeline(), settings.workspace())
            .inspect(backendName(parsed.pipeline()), CatalogueCalls::isAggregate));
    found.addAll(new SideFiles(parsed.pipeline(), settings.workspace()).inspect());
    if (settings.documents().portable()) {
      parsed.extensions().stream().map(PipelineLoader::asError).forEach(found::add);
    }
    found.stream()
        .filter(diagnostic -> diagnostic.level() != Diagnostic.Level.ERROR)
        .forEach(log::report);
    List<Diagnostic> errors =
        found.stream().filter(diagnostic -> diagnostic.level() == Diagnostic.Level.ERROR).toList();
    Diagnostics.refuse(errors);
    return parsed.pipeline();
  }

  private List<Diagnostic> misspelt(ParsedPipeline parsed) {
    return parsed
        .variables()
        .misspelt(settings.documents().variables().keySet(), settings.documents().singled());
  }

  /** The errors of variables that are given and not used. It needs no secret. */
  public List<Diagnostic> misspeltVariables() {
    return misspelt(parseWithoutSecrets()).stream().map(log.mask()::diagnostic).toList();
  }

  /** As {@link IncrementRules#positions}. */
  public List<List<Object>> positions() {
    return new IncrementRules(loadWithoutSecrets(), settings.workspace()).positions();
  }

  /** The name of the backend that a run would take. */
  public String backendName(Pipeline pipeline) {
    JobSettings.BackendChoice choice = settings.engine().choice().orElse(null);
    if (choice instanceof JobSettings.NamedBackend named) {
      return named.name();
    }
    if (choice instanceof JobSettings.ProvidedBackend provided) {
      return provided.provider().name();
    }
    return choice instanceof JobSettings.OpenBackend open
        ? open.backend().name()
        : pipeline.config().backend().orElse(BackendSlot.DEFAULT);
  }

  private static Diagnostic asError(Diagnostic use) {
    return new Diagnostic(
        Diagnostic.Level.ERROR,
        use.code().or(() -> Optional.of(ErrorCode.UNSUPPORTED)),
        use.message(),
        use.asset(),
        use.span(),
        use.notes(),
        use.help());
  }

  /**
   * The pipeline for showing its graph. A secret that cannot be found gets a stand-in, which is
   * masked as its value would be. Where that causes an error, the next kind of stand-in is tried.
   */
  public Pipeline loadWithoutSecrets() {
    return parseWithoutSecrets().pipeline();
  }

  private ParsedPipeline parseWithoutSecrets() {
    Map<String, Integer> attempts = new HashMap<>();
    SecretLookup lookup =
        (alias, scope, key) ->
            findSecret(alias, scope, key)
                .or(
                    () ->
                        Optional.of(
                            hidden(STAND_INS.get(attempts.computeIfAbsent(alias, first -> 0)))));
    while (true) {
      try {
        return parse(lookup);
      } catch (TeckelException e) {
        List<String> blamed =
            attempts.keySet().stream()
                .filter(
                    alias ->
                        attempts.getOrDefault(alias, 0) < STAND_INS.size() - 1
                            && isBlamed(alias, e))
                .toList();
        if (blamed.isEmpty()) {
          throw e;
        }
        blamed.forEach(alias -> attempts.merge(alias, 1, Integer::sum));
      }
    }
  }

  private static boolean isBlamed(String alias, TeckelException failure) {
    return failure.diagnostics().stream()
        .anyMatch(error -> error.span().lineText().contains("{{secrets." + alias + "}}"));
  }

  /**
   * What the documents define, valid or not.
   *
   * @param included where the links of the files that they include lead
   */
  public record Glance(Outline outline, Set<Path> included) {}

  /** No secret is looked up. */
  public Glance glance() {
    Outline outline =
        PipelineParser.outline(
            documents, options((alias, scope, key) -> Optional.of(STAND_INS.get(0))));
    return new Glance(outline, files.included());
  }

  private ParseOptions options(SecretLookup secrets) {
    JobSettings.Documents given = settings.documents();
    return new ParseOptions(
        given.variables(), given.environment(), secrets, new CatalogueCalls(), files, given.env());
  }

  private ParsedPipeline parse(SecretLookup secrets) {
    ParsedPipeline parsed = PipelineParser.parse(documents, options(secrets));
    log.mask().protect(parsed.pipeline(), texts().collect(Collectors.joining("\n")));
    return parsed;
  }

  private Optional<String> findSecret(String alias, Optional<String> scope, String key) {
    return settings
        .documents()
        .secrets()
        .flatMap(provider -> ask(provider, alias, scope, key))
        .or(
            () ->
                SecretsProvider.environment(settings.documents().environment())
                    .find(alias, scope, key))
        .map(this::hidden);
  }

  private static Optional<String> ask(
      SecretsProvider provider, String alias, Optional<String> scope, String key) {
    try {
      return provider.find(alias, scope, key);
    } catch (TeckelException ours) {
      throw ours;
    } catch (RuntimeException e) {
      // Its message may quote the value, which the mask does not know.
      throw TeckelException.failed(
          Diagnostic.error(
              ErrorCode.UNRESOLVED_SECRET,
              "the secrets provider threw "
                  + e.getClass().getName()
                  + " for secret `"
                  + alias
                  + "`"));
    }
  }

  private String hidden(String secret) {
    log.mask().add(secret);
    return secret;
  }
}
