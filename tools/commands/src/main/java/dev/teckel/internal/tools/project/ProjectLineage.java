package dev.teckel.internal.tools.project;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.common.RecordTrees;
import dev.teckel.internal.parser.section.MetadataSections;
import dev.teckel.internal.runtime.dag.PipelineDag;
import dev.teckel.internal.runtime.run.Mask;
import dev.teckel.internal.tools.ToolContext;
import dev.teckel.internal.tools.lineage.ColumnRef;
import dev.teckel.internal.tools.lineage.ColumnSources;
import dev.teckel.internal.tools.lineage.Lineage;
import dev.teckel.internal.tools.lineage.Link;
import dev.teckel.internal.tools.lineage.Role;
import dev.teckel.internal.tools.survey.PipelineAnalysis;
import dev.teckel.internal.tools.survey.Reach;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.metadata.AssetMetadata;
import dev.teckel.model.query.QueryTree;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The lineage of a project, as that of one pipeline whose assets have their qualified names. */
public final class ProjectLineage {
  private final List<Pipeline> pipelines = new ArrayList<>();
  private final Map<String, AssetMetadata> metadata = new LinkedHashMap<>();
  private final Map<String, StructType> schemas = new LinkedHashMap<>();
  private final Map<String, ColumnSources> sources = new LinkedHashMap<>();
  private final List<PipelineAnalysis.Skip> skipped = new ArrayList<>();
  private final Map<String, List<String>> fed = new LinkedHashMap<>();
  private final Mask mask = new Mask();

  private ProjectLineage() {}

  public static Lineage of(
      PipelineProject project, ToolContext tools, Reach reach, Consumer<Diagnostic> diagnostics) {
    ProjectLineage whole = new ProjectLineage();
    ProjectColumns columns = new ProjectColumns(project);
    for (ProjectMember member : project.orFail().members()) {
      Lineage own =
          Lineage.of(tools.with(member.settings()), reach, columns.inputs(member), diagnostics);
      columns.planned(member, own.analysis().schemas());
      whole.add(member, own);
      project.feeds(member).forEach(whole::link);
    }
    return whole.lineage();
  }

  private void add(ProjectMember member, Lineage own) {
    PipelineAnalysis analysis = own.analysis();
    pipelines.add(qualified(analysis.pipeline(), member));
    analysis
        .pipeline()
        .assetMetadata()
        .forEach((asset, said) -> metadata.put(member.qualified(asset), said));
    analysis.schemas().forEach((asset, schema) -> schemas.put(member.qualified(asset), schema));
    analysis.skipped().forEach(skip -> skipped.add(member.qualified(skip)));
    own.sources()
        .forEach(
            (asset, known) -> {
              Map<String, List<Link>> columns = new LinkedHashMap<>();
              known
                  .columns()
                  .forEach(
                      (column, links) ->
                          columns.put(column, new ArrayList<>(qualified(links, member))));
              sources.put(
                  member.qualified(asset),
                  new ColumnSources(columns, qualified(known.rows(), member)));
            });
    mask.addAll(analysis.mask());
  }

  /** A copy in which every name of an asset is qualified. */
  @SuppressWarnings("unchecked") // Each part is replaced by one of its own class.
  private static <T> T qualified(T whole, ProjectMember member) {
    return (T) Objects.requireNonNull(renamed(whole, member));
  }

  private static @Nullable Object renamed(@Nullable Object part, ProjectMember member) {
    if (part instanceof AssetRef asset) {
      return new AssetRef(member.qualified(asset.name()), asset.span());
    }
    if (part instanceof Origin origin) {
      return new Origin(member.qualified(origin.asset()), origin.span());
    }
    if (part instanceof ColumnRef column) {
      return new ColumnRef(member.qualified(column.asset()), column.column());
    }
    return part instanceof Expression || part instanceof QueryTree || part instanceof Span
        ? part
        : RecordTrees.withParts(part, inner -> renamed(inner, member));
  }

  /** A column is a copy of the one of its name. Where that is not so, it may come from any. */
  private void link(Feed feed) {
    String input = feed.reader().qualified(feed.input().asset());
    String output = feed.writer().qualified(feed.output().asset());
    fed.computeIfAbsent(input, any -> new ArrayList<>()).add(output);
    ColumnSources read = sources.get(input);
    StructType written = schemas.get(output);
    if (read == null || written == null) {
      return;
    }
    boolean byName = ProjectColumns.passesColumnsOn(feed);
    boolean byPosition =
        byName
            && feed.input().format().equalsIgnoreCase("csv")
            && feed.input().option("header").filter("true"::equalsIgnoreCase).isEmpty()
            && feed.output().option("partitionBy").isEmpty();
    List<String> own = List.copyOf(read.columns().keySet());
    read.columns()
        .forEach(
            (column, links) -> {
              List<Integer> from =
                  byPosition
                      ? List.of(own.indexOf(column))
                      : byName
                          ? Names.matches(column, written.names())
                          : IntStream.range(0, written.names().size()).boxed().toList();
              from.stream()
                  .filter(i -> i < written.names().size())
                  .forEach(
                      i ->
                          links.add(
                              new Link(
                                  new ColumnRef(output, written.names().get(i)),
                                  byName ? Role.COPY : Role.SQL)));
            });
  }

  private Lineage lineage() {
    Pipeline first = pipelines.get(0);
    Pipeline all =
        new Pipeline(
            first.version(),
            joined(Pipeline::inputs),
            joined(Pipeline::transformations),
            joined(Pipeline::outputs),
            joined(Pipeline::streamingInputs),
            joined(Pipeline::streamingOutputs),
            joined(Pipeline::quality),
            first.config(),
            first.hooks(),
            MetadataSections.NO_PIPELINE,
            metadata,
            joined(Pipeline::exposures));
    return new Lineage(
        new PipelineAnalysis(all, schemas, skipped, List.of(), List.of(), mask),
        PipelineDag.linked(all, fed),
        sources);
  }

  private <T> List<T> joined(Function<Pipeline, List<T>> section) {
    return pipelines.stream().flatMap(pipeline -> section.apply(pipeline).stream()).toList();
  }

  /**
   * The subject with its asset qualified. A bare name means where the asset is made, and not where
   * it is read again.
   */
  public static String subject(String written, Lineage lineage) {
    String[] parts = written.split("\\.", 2);
    PipelineDag dag = lineage.dag();
    List<String> named =
        dag.order().stream()
            .filter(asset -> asset.endsWith(ProjectMember.SEPARATOR + parts[0]))
            .toList();
    List<String> made =
        named.stream()
            .filter(
                asset ->
                    dag.step(asset).isPresent()
                        || dag.dependencies(asset).stream().noneMatch(named::contains))
            .toList();
    if (made.size() > 1) {
      throw TeckelException.invalid(
          Diagnostic.error(
                  ErrorCode.UNKNOWN_ASSET, "several pipelines have an asset `" + parts[0] + "`")
              .withHelp("name one of " + String.join(", ", made)));
    }
    return made.isEmpty() ? written : made.get(0) + written.substring(parts[0].length());
  }
}
