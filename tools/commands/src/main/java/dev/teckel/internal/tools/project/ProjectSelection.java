package dev.teckel.internal.tools.project;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.runtime.dag.OutputSelector;
import dev.teckel.internal.runtime.dag.TaggedOutput;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What {@code --only} means in a project, where it may also name pipelines. */
public final class ProjectSelection {
  private static final OutputSelector ALL = new OutputSelector("*");

  private ProjectSelection() {}

  /**
   * The ids of the pipelines that are to run, each with its own words. With none, it runs whole.
   */
  public static Map<String, List<String>> of(PipelineProject project, List<String> only) {
    Map<String, List<String>> chosen = new HashMap<>();
    if (only.isEmpty()) {
      project.members().forEach(member -> chosen.put(member.id(), List.of()));
    }
    for (OutputSelector word : OutputSelector.of(only)) {
      List<Function<ProjectMember, Optional<OutputSelector>>> meanings =
          List.of(
              member -> ofOutputs(member, word).or(() -> ofPipeline(member, word)),
              member -> ofOutputs(member, word.asTag()));
      Function<ProjectMember, Optional<OutputSelector>> meaning =
          meanings.stream()
              .filter(
                  each ->
                      project.members().stream().anyMatch(member -> each.apply(member).isPresent()))
              .findFirst()
              .orElseThrow(() -> unmatched(project, word));
      project
          .members()
          .forEach(
              member ->
                  meaning
                      .apply(member)
                      .ifPresent(
                          own ->
                              chosen
                                  .computeIfAbsent(member.id(), id -> new ArrayList<>())
                                  .add(own.text())));
    }
    chosen.replaceAll((id, words) -> words.contains(ALL.text()) ? List.of() : words);
    return chosen;
  }

  private static Optional<OutputSelector> ofOutputs(ProjectMember member, OutputSelector word) {
    return Optional.of(word)
        .filter(
            any ->
                TaggedOutput.of(member.pipeline()).stream()
                    .anyMatch(output -> output.matches(word)));
  }

  /**
   * A pipeline goes by its file, its path in the project and its name. After a colon come its
   * outputs.
   */
  private static Optional<OutputSelector> ofPipeline(ProjectMember member, OutputSelector word) {
    String[] parts = word.text().split(ProjectMember.SEPARATOR, 2);
    String extension = member.file().substring(member.file().lastIndexOf('.'));
    boolean named =
        !word.isTag()
            && Stream.concat(
                    Stream.of(member.id(), member.id() + extension, member.file()),
                    member.pipeline().metadata().name().stream())
                .anyMatch(name -> new OutputSelector(parts[0]).matches(name, List.of()));
    return named
        ? ofOutputs(member, parts.length == 1 ? ALL : new OutputSelector(parts[1]))
        : Optional.empty();
  }

  private static TeckelException unmatched(PipelineProject project, OutputSelector word) {
    List<TaggedOutput> outputs =
        project.members().stream()
            .flatMap(member -> TaggedOutput.of(member.pipeline()).stream())
            .toList();
    List<String> ids = project.members().stream().map(ProjectMember::id).toList();
    Diagnostic error =
        word.unmatched(
            outputs.stream().map(output -> output.origin().asset()).toList(),
            outputs.stream().flatMap(output -> output.tags().stream()).toList());
    return TeckelException.invalid(
        Names.suggest(error, word.text(), ids)
            .withNote("the pipelines are " + String.join(", ", ids)));
  }
}
