package dev.teckel.internal.tools.project;

import dev.teckel.api.JobBuilder;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.job.PipelineLoader;
import dev.teckel.internal.parser.read.Outline;
import dev.teckel.internal.tools.ToolContext;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the pipelines of a folder, each with the variables and the environment that it knows. */
public final class ProjectLoader {
  private final ToolContext tools;
  private final Path folder;
  private final String shown;
  private final Map<String, String> variables;
  private final Optional<String> env;
  private final Map<Path, PipelineLoader.Glance> glances = new LinkedHashMap<>();
  private final List<Diagnostic> errors = new ArrayList<>();

  /**
   * @param tools opens jobs that have no document, and none of {@code variables}
   * @param shown what messages call the folder
   * @param variables those that were given one by one
   */
  public ProjectLoader(
      ToolContext tools,
      Path folder,
      String shown,
      Map<String, String> variables,
      Optional<String> env) {
    this.tools = tools;
    this.folder = folder;
    this.shown = shown;
    this.variables = variables;
    this.env = env;
  }

  /** The project, with the errors of pipelines that cannot be read. */
  public PipelineProject load(Consumer<Diagnostic> warnings) {
    Map<Path, PipelineFiles.Kind> files = PipelineFiles.under(folder, shown);
    Map<Path, List<Diagnostic>> unreadable = new LinkedHashMap<>();
    files.forEach(
        (file, kind) -> {
          try {
            if (kind == PipelineFiles.Kind.PIPELINE) {
              glances.put(
                  file,
                  tools.open(
                      job -> settings(file, name -> true, true).apply(job),
                      said -> {},
                      session -> session.loader().glance()));
            }
          } catch (TeckelException failure) {
            tools.cancellation().check();
            unreadable.put(file, failure.diagnostics());
          }
        });
    // Files that only include one another stay, so that their cycle is told.
    Set<Path> included =
        includedBy(glances.keySet().stream().filter(file -> !isIncluded(file)).toList());
    glances.keySet().removeIf(file -> included.contains(Workspace.followLinks(file)));
    unreadable.values().forEach(errors::addAll);
    files.forEach(
        (file, kind) -> {
          if ((kind == PipelineFiles.Kind.BEGUN || kind == PipelineFiles.Kind.PART)
              && !isIncluded(file)) {
            warnings.accept(
                Diagnostic.warning(
                        "`"
                            + name(file)
                            + "` is left out, since it is no whole pipeline and none includes it")
                    .withHelp(
                        "a pipeline has `version`, `input` and `output`; keep files for merging outside the folder"));
          }
        });
    if (glances.isEmpty() && errors.isEmpty()) {
      throw TeckelException.invalid(
          Diagnostic.error(
                  ErrorCode.INPUT_UNREADABLE, "the folder `" + shown + "` holds no pipeline")
              .withHelp("a pipeline is a .yaml file with `version`, `input` and `output`"));
    }
    List<ProjectMember> members =
        glances.keySet().stream().flatMap(file -> member(file).stream()).toList();
    if (errors.isEmpty()) {
      variables.keySet().stream()
          .filter(name -> outlines().noneMatch(outline -> names(outline, name)))
          .findAny()
          .ifPresent(unused -> members.forEach(this::requireNoDefault));
    }
    return new PipelineProject(members, errors);
  }

  private boolean isIncluded(Path file) {
    Path real = Workspace.followLinks(file);
    return glances.entrySet().stream()
        .anyMatch(
            other -> !other.getKey().equals(file) && other.getValue().included().contains(real));
  }

  private Set<Path> includedBy(List<Path> pipelines) {
    return pipelines.stream()
        .flatMap(
            file ->
                Objects.requireNonNull(glances.get(file)).included().stream()
                    .filter(other -> !other.equals(Workspace.followLinks(file))))
        .collect(Collectors.toSet());
  }

  /** What no pipeline knows goes to all of them, and is then an error as it is for one. */
  private Optional<ProjectMember> member(Path file) {
    Outline own = Objects.requireNonNull(glances.get(file)).outline();
    UnaryOperator<JobBuilder> settings =
        settings(
            file,
            name -> names(own, name) || outlines().noneMatch(other -> names(other, name)),
            !own.environments().isEmpty()
                || outlines().allMatch(other -> other.environments().isEmpty()));
    try {
      return Optional.of(
          tools.open(
              settings,
              said -> {},
              session ->
                  new ProjectMember(
                      name(file),
                      id(file),
                      settings,
                      session.loader().loadWithoutSecrets(),
                      session.context().workspace(),
                      session.log().mask())));
    } catch (TeckelException failure) {
      tools.cancellation().check();
      errors.addAll(failure.diagnostics());
      return Optional.empty();
    }
  }

  /**
   * A variable that nothing uses may be meant for one that takes its default, which is told before
   * anything runs.
   */
  private void requireNoDefault(ProjectMember member) {
    errors.addAll(
        tools.open(member.settings(), said -> {}, session -> session.loader().misspeltVariables()));
  }

  private Stream<Outline> outlines() {
    return glances.values().stream().map(PipelineLoader.Glance::outline);
  }

  private static boolean names(Outline outline, String variable) {
    return outline.variables().map(named -> named.contains(variable)).orElse(true);
  }

  private UnaryOperator<JobBuilder> settings(Path file, Predicate<String> wanted, boolean withEnv) {
    return job -> {
      variables.forEach(
          (name, value) -> {
            if (wanted.test(name)) {
              job.variable(name, value);
            }
          });
      env.filter(any -> withEnv).ifPresent(job::env);
      return job.file(name(file), file);
    };
  }

  private String name(Path file) {
    return Path.of(shown).resolve(folder.relativize(file)).normalize().toString();
  }

  /** A dot would start the name of a column. */
  private String id(Path file) {
    Function<Path, String> whole = path -> folder.relativize(path).toString();
    Function<Path, String> stem =
        path -> whole.apply(path).replaceFirst("(?i)\\.ya?ml$", "").replace('.', '_');
    boolean shared =
        glances.keySet().stream()
            .anyMatch(other -> !other.equals(file) && stem.apply(other).equals(stem.apply(file)));
    return shared ? whole.apply(file).replace('.', '~') : stem.apply(file);
  }
}
