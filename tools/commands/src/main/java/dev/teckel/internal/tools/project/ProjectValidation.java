package dev.teckel.internal.tools.project;

import dev.teckel.internal.tools.ToolContext;
import dev.teckel.internal.tools.survey.PipelineAnalysis;
import dev.teckel.internal.tools.survey.Reach;
import dev.teckel.internal.tools.survey.Validation;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/** Validates each pipeline against the columns that those before it will write. */
public final class ProjectValidation {
  private ProjectValidation() {}

  /**
   * One verdict for all, in which assets have their qualified names.
   *
   * @param each hears of each pipeline's own
   */
  public static Validation of(
      PipelineProject project,
      ToolContext tools,
      Reach reach,
      BiConsumer<ProjectMember, Validation> each) {
    List<Diagnostic> diagnostics = new ArrayList<>(project.errors());
    List<String> checked = new ArrayList<>();
    List<PipelineAnalysis.Skip> skipped = new ArrayList<>();
    Set<TeckelException.Kind> failures = EnumSet.noneOf(TeckelException.Kind.class);
    if (!diagnostics.isEmpty()) {
      failures.add(TeckelException.Kind.INVALID);
    }
    ProjectColumns columns = new ProjectColumns(project);
    for (ProjectMember member : project.members()) {
      tools.cancellation().check();
      Validation own =
          Validation.of(
              tools.with(member.settings()),
              reach,
              columns.inputs(member),
              schemas -> columns.planned(member, schemas));
      each.accept(member, own);
      diagnostics.addAll(own.diagnostics());
      own.checked().forEach(asset -> checked.add(member.qualified(asset)));
      own.skipped().forEach(skip -> skipped.add(member.qualified(skip)));
      own.failure().ifPresent(failures::add);
    }
    return new Validation(diagnostics, checked, skipped, failures.stream().findFirst());
  }
}
