package dev.teckel.internal.lsp.analysis;

import dev.teckel.api.JobBuilder;
import dev.teckel.api.Teckel;
import dev.teckel.backend.Backend;
import dev.teckel.backend.BackendContext;
import dev.teckel.backend.BackendProvider;
import dev.teckel.internal.common.Diagnostics;
import dev.teckel.internal.common.Fact;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.job.CatalogueCalls;
import dev.teckel.internal.job.DocumentFiles;
import dev.teckel.internal.job.JobSession;
import dev.teckel.internal.job.JobSettings;
import dev.teckel.internal.lsp.text.EditedText;
import dev.teckel.internal.lsp.text.YamlRepair;
import dev.teckel.internal.parser.ParsedDraft;
import dev.teckel.internal.parser.PipelineParser;
import dev.teckel.internal.parser.input.Document;
import dev.teckel.internal.parser.input.ParseOptions;
import dev.teckel.internal.parser.read.Outline;
import dev.teckel.internal.parser.read.SqlFields;
import dev.teckel.internal.parser.yaml.Node;
import dev.teckel.internal.parser.yaml.SourceFile;
import dev.teckel.internal.parser.yaml.YamlScalar;
import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.internal.tools.EditorService;
import dev.teckel.internal.tools.ToolContext;
import dev.teckel.internal.tools.survey.Validation;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.source.execution.Sql;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A pipeline at one moment: the editor's texts, and the other files as they are on disk. */
public final class Snapshot {
  private static final String SECRET_VARIABLES = "TECKEL_SECRET__";

  private final Path root;
  private final Workspace workspace;
  private final Map<Path, String> unsaved;
  private final EditorService.Settings settings;
  private final PipelineMemory memory;
  private final Map<Path, EditedText> texts = new HashMap<>();
  private final Set<String> unset = new LinkedHashSet<>();
  private final Set<String> secrets = ConcurrentHashMap.newKeySet();
  private final List<Diagnostic> unsetUses;
  private DocumentFiles files;
  private Optional<String> env;
  private ParsedDraft draft;
  private volatile boolean waiting;

  /** All paths are absolute, with their links followed. */
  public Snapshot(
      Path root,
      Path base,
      Map<Path, String> unsaved,
      EditorService.Settings settings,
      PipelineMemory memory) {
    this.root = root;
    this.workspace = new Workspace(base, List.of());
    this.unsaved = Map.copyOf(unsaved);
    this.settings = settings;
    this.memory = memory;
    env = settings.env();
    files = new DocumentFiles(workspace, unsaved);
    draft = parse();
    mendFiles();
    if (env.isPresent() && draft.outline().environments().isEmpty()) {
      // The option serves every pipeline of the editor's folder.
      env = Optional.empty();
      draft = parse();
    }
    if (env.isEmpty() && !draft.outline().environments().isEmpty() && !unsetUses().isEmpty()) {
      env = Optional.of(draft.outline().environments().get(0));
      draft = parse();
    }
    unsetUses = unsetUses();
    // Reading gives up after many errors, so that further variables may show only now.
    while (unset.addAll(
        unsetUses().stream().flatMap(use -> unsetVariable(use).stream()).toList())) {
      draft = parse();
    }
  }

  private ParsedDraft parse() {
    Document document;
    try {
      document = files.document(new JobSettings.DocumentFile(name(), root));
    } catch (TeckelException unreadable) {
      document = new Document(name(), "");
    }
    return PipelineParser.draft(
        List.of(document),
        new ParseOptions(
            settings.variables(), environment(), this::secret, new CatalogueCalls(), files, env));
  }

  /** So every file's name in a message is a path from the base. */
  private String name() {
    return workspace.base().relativize(root).toString();
  }

  private void mendFiles() {
    Map<Path, String> mended = new HashMap<>(unsaved);
    for (Diagnostic error : draft.errors()) {
      Fact.BROKEN_FILE
          .of(error)
          .map(this::path)
          .ifPresent(file -> mended.put(file, YamlRepair.mended(text(file)).text()));
    }
    if (!mended.equals(unsaved)) {
      files = new DocumentFiles(workspace, mended);
      draft = parse();
    }
  }

  private List<Diagnostic> unsetUses() {
    return draft.errors().stream().filter(error -> unsetVariable(error).isPresent()).toList();
  }

  private static Optional<String> unsetVariable(Diagnostic error) {
    return Fact.UNKNOWN_NAME
        .of(error)
        .filter(name -> error.code().equals(Optional.of(ErrorCode.UNRESOLVED_VARIABLE)));
  }

  private Map<String, String> environment() {
    Map<String, String> environment = new HashMap<>(settings.environment());
    environment.keySet().removeIf(name -> name.startsWith(SECRET_VARIABLES));
    unset.forEach(name -> environment.put(name, memory.trialValues.value(name)));
    return environment;
  }

  @SuppressWarnings("UnusedVariable") // The signature is that of a provider of secrets.
  private Optional<String> secret(String alias, Optional<String> scope, String key) {
    secrets.add(TrialValues.ofSecret(alias));
    return Optional.of(memory.trialValues.value(TrialValues.ofSecret(alias)));
  }

  /** Jobs on the built-in engine. */
  Supplier<JobBuilder> jobs() {
    Map<String, String> environment = environment();
    return () -> {
      JobBuilder job =
          Teckel.job()
              .file(name(), root)
              .baseDirectory(workspace.base())
              .environment(environment)
              .variables(settings.variables())
              .secrets(this::secret);
      unsaved.forEach(job::unsaved);
      env.ifPresent(job::env);
      return job;
    };
  }

  /** Jobs that read no data. */
  ToolContext tools(boolean lenient) {
    BackendProvider provider =
        new BackendProvider() {
          @Override
          public String name() {
            return backendName();
          }

          @Override
          public Backend<?> open(BackendContext context) {
            return new EditorBackend(Snapshot.this, context, lenient);
          }
        };
    return new ToolContext(() -> jobs().get().backend(provider), new Cancellation());
  }

  /** What {@code validate} says, but that an unset variable is only a note. */
  public List<Diagnostic> diagnostics() {
    Map<String, Integer> tries = new HashMap<>();
    while (true) {
      List<Diagnostic> found = new ArrayList<>();
      Set<String> blamed = new HashSet<>();
      for (Diagnostic said :
          Validation.confined(tools(false), PipelineParts::withoutClasses).diagnostics()) {
        Set<String> own = blamed(said);
        blamed.addAll(own);
        if (own.isEmpty()) {
          found.add(Diagnostics.reworded(said, memory.trialValues.restored(said.message(), unset)));
        }
      }
      blamed.removeIf(name -> tries.merge(name, 1, Integer::sum) >= TrialValues.KINDS);
      if (blamed.isEmpty()) {
        unsetUses.forEach(use -> found.add(Diagnostics.at(Diagnostic.Level.NOTE, use)));
        if (pipeline().isPresent()) {
          memory.keepOnly(outline().assets().keySet());
        }
        return found;
      }
      blamed.forEach(memory.trialValues::tryAnother);
      draft = parse();
    }
  }

  private Set<String> blamed(Diagnostic said) {
    Set<String> names = new HashSet<>(unset);
    names.addAll(secrets);
    return names.isEmpty()
        ? names
        : memory.trialValues.blamed(
            said,
            holds(said.span()) ? text(path(said.span())).line(said.span().line() - 1) : "",
            names);
  }

  public Path root() {
    return root;
  }

  /** The pipeline's own files. */
  public Set<Path> members() {
    return Stream.concat(Stream.of(root), files.named().stream().map(file -> path(file.name())))
        .collect(Collectors.toSet());
  }

  /** Whether a place lies in one of those, and not in data. */
  public boolean holds(Span place) {
    return place.isKnown() && files.path(place).isPresent();
  }

  public Path path(Span place) {
    return path(place.file());
  }

  public Path path(String name) {
    return Workspace.followLinks(workspace.base().resolve(name).normalize());
  }

  /** A file as it is written, and not mended. */
  public EditedText text(Path file) {
    return texts.computeIfAbsent(file, unread -> EditedText.of(PipelineOwners.text(file, unsaved)));
  }

  /** The files that an entry of {@code include} in a file stands for. */
  public List<Path> included(Path holder, String pattern) {
    String name =
        files.named().stream()
            .map(Document::name)
            .filter(known -> path(known).equals(holder))
            .findFirst()
            .orElse(name());
    try {
      return files.include(pattern, new Span(name, 1, 1, 1, "")).files().stream()
          .map(file -> path(file.name()))
          .toList();
    } catch (TeckelException none) {
      return List.of();
    }
  }

  /** It has stand-ins for what is broken. */
  public Optional<Pipeline> pipeline() {
    return draft.pipeline();
  }

  public Outline outline() {
    return draft.outline();
  }

  /** Whether something was unknown only because its data is still being read. */
  public boolean isWaiting() {
    return waiting;
  }

  void noteWaiting() {
    waiting = true;
  }

  /** A further step, whose query may use the pipeline's assets, functions and variables. */
  Sql query(String name, String text) {
    YamlScalar query = YamlScalar.whole(new SourceFile("", text));
    Node.Mapping fields = Node.Mapping.of(query, "query", query);
    return draft
        .reading()
        .root(fields)
        .object(own -> SqlFields.read(new Origin(name, Span.NONE), own));
  }

  /** Has a job's mask hide personal data, as it does where the job reads the documents itself. */
  Consumer<JobSession> protection(Pipeline whole) {
    String documents =
        members().stream().map(file -> text(file).text()).collect(Collectors.joining("\n"));
    return session -> session.log().mask().protect(whole, documents);
  }

  String backendName() {
    return pipeline().flatMap(pipeline -> pipeline.config().backend()).orElse(EditorBackend.ENGINE);
  }

  Workspace workspace() {
    return workspace;
  }

  PipelineMemory memory() {
    return memory;
  }
}
