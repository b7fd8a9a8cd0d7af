package dev.teckel.internal.docs;

import dev.teckel.internal.common.Words;
import dev.teckel.internal.files.path.Credentials;
import dev.teckel.internal.parser.expr.SourceExpressions;
import dev.teckel.internal.runtime.dag.CheckSet;
import dev.teckel.internal.runtime.dag.Selection;
import dev.teckel.internal.runtime.json.JsonWriter;
import dev.teckel.internal.runtime.metadata.Operations;
import dev.teckel.internal.runtime.metadata.Tags;
import dev.teckel.internal.tools.lineage.CheckUse;
import dev.teckel.internal.tools.lineage.ColumnRef;
import dev.teckel.internal.tools.lineage.DataEndpoint;
import dev.teckel.internal.tools.lineage.Lineage;
import dev.teckel.model.OutputSource;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.metadata.AssetMetadata;
import dev.teckel.model.metadata.Exposure;
import dev.teckel.model.metadata.Owner;
import dev.teckel.model.metadata.PipelineMetadata;
import dev.teckel.model.quality.Check;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnDefinition;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.columns.AddColumns;
import dev.teckel.model.source.columns.Window;
import dev.teckel.model.source.execution.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** All that the page shows, as the JSON that its script reads. */
final class PageContents {
  private final Lineage lineage;
  private final Pipeline pipeline;
  private final Optional<LastRun> run;
  private final Tags tags;
  private final GraphLayout layout = new GraphLayout();
  private final Map<String, DataEndpoint> inputs = new HashMap<>();
  private final Map<String, String> skipped = new HashMap<>();
  private final Map<String, String> operations;
  private final Map<String, List<CheckSet>> checks;

  PageContents(Lineage lineage, Optional<LastRun> run) {
    this.lineage = lineage;
    this.run = run;
    pipeline = lineage.analysis().pipeline();
    tags = new Tags(pipeline, lineage.dag());
    operations = Operations.of(pipeline);
    checks =
        Selection.of(pipeline, lineage.dag(), List.of()).checks().stream()
            .collect(Collectors.groupingBy(set -> set.origin().asset()));
    DataEndpoint.inputs(pipeline).forEach(input -> inputs.put(input.asset(), input));
    lineage.analysis().skipped().forEach(skip -> skipped.put(skip.asset(), skip.reason()));
  }

  JsonWriter json(String document, Consumer<Diagnostic> warnings) {
    List<JsonWriter> nodes = new ArrayList<>();
    lineage.dag().order().forEach(asset -> nodes.add(asset(asset)));
    List<DataEndpoint> outputs = DataEndpoint.outputs(pipeline);
    for (int i = 0; i < outputs.size(); i++) {
      nodes.add(
          output(
              "output:" + (i + 1),
              outputs.get(i),
              Optional.of(i)
                  .filter(n -> n < pipeline.outputs().size())
                  .map(pipeline.outputs()::get)));
    }
    for (String asset : lineage.dag().order()) {
      references(asset).forEach(other -> layout.addReference(other, asset));
      for (CheckSet set : checks.getOrDefault(asset, List.of())) {
        set.rejectsOutput()
            .ifPresent(file -> nodes.add(rejects("rejects:" + nodes.size(), set, file)));
      }
    }
    for (int i = 0; i < pipeline.exposures().size(); i++) {
      nodes.add(exposure("exposure:" + (i + 1), pipeline.exposures().get(i)));
    }
    boolean foreign = run.filter(LastRun::isOfAnotherPipeline).isPresent();
    if (foreign) {
      warnings.accept(
          Diagnostic.warning(
              "the report is left out, since it names no output or check of this pipeline"));
    }
    PipelineMetadata about = pipeline.metadata();
    return JsonWriter.object()
        .with("title", about.name().orElse(Words.stem(document)))
        .with("description", about.description())
        .with("tags", about.tags())
        .with(
            "facts",
            facts(
                about.owner(),
                Map.entry("Namespace", about.namespace()),
                Map.entry("Version", about.version()),
                Map.entry("Schedule", about.schedule()),
                Map.entry("Freshness", about.freshness())))
        .with("links", about.links().stream().map(link -> link(link.label(), link.url())).toList())
        .with("run", run.filter(known -> !foreign).map(LastRun::summary))
        .with("nodes", nodes)
        .with("layout", layout.json());
  }

  private JsonWriter asset(String name) {
    Optional<DataEndpoint> input = Optional.ofNullable(inputs.get(name));
    AssetMetadata declared = tags.declaredBy(name);
    layout.add(name, name, lineage.dag().dependencies(name));
    return lineage
        .json(name)
        .with("id", name)
        .with("kind", input.isPresent() ? "input" : "step")
        .with("detail", input.map(PageContents::format).orElseGet(() -> operations.get(name)))
        .with("description", declared.description())
        .with("tags", tags.of(name))
        .with("facts", facts(declared.owner(), Map.entry("Path", input.map(DataEndpoint::place))))
        .with(
            "described",
            declared.columns().stream()
                .map(
                    column ->
                        JsonWriter.object()
                            .with("name", column.name().text())
                            .with("description", column.description())
                            .with("tags", column.tags()))
                .toList())
        .with("logic", lineage.dag().step(name).map(PageContents::logic).orElse(List.of()))
        .with("skipped", skipped.get(name))
        .with("references", references(name))
        .with(
            "checks", checks.getOrDefault(name, List.of()).stream().flatMap(this::checks).toList());
  }

  /** The other assets that the referential checks of one read. */
  private List<String> references(String asset) {
    return checks.getOrDefault(asset, List.of()).stream()
        .flatMap(set -> set.assets().stream().skip(1))
        .filter(other -> !other.equals(asset))
        .distinct()
        .toList();
  }

  private JsonWriter rejects(String id, CheckSet set, OutputSource file) {
    DataEndpoint output = DataEndpoint.outputs(List.of(file), List.of()).get(0);
    layout.add(id, fileName(output), List.of(output.asset()));
    return node(
            id, fileName(output), "output", output.format() + " rejects", List.of(output.asset()))
        .with("rejects", true)
        .with(
            "description",
            "The rows of " + set.target().name() + " that fail a check of " + set.name() + ".")
        .with("tags", tags.of(set.target().name()))
        .with("facts", facts(Optional.empty(), Map.entry("Path", Optional.of(output.place()))))
        .with("written", run.flatMap(known -> known.output(output, true)));
  }

  private static String fileName(DataEndpoint output) {
    return output.table().orElse(output.place().replaceAll("/+$", "").replaceAll("(?s).*/", ""));
  }

  private static List<String> logic(Source step) {
    if (step instanceof AddColumns added) {
      return added.columns().stream().map(PageContents::definition).toList();
    }
    if (step instanceof Window window) {
      return window.functions().stream().map(PageContents::definition).toList();
    }
    return step instanceof Sql sql
        ? List.of(sql.query().strip())
        : SourceExpressions.expressions(step).stream()
            .filter(
                expression ->
                    expression.alias().isPresent() || !(expression.tree() instanceof Expr.Name))
            .map(PageContents::written)
            .toList();
  }

  private static String written(Expression expression) {
    return expression.text() + expression.alias().map(alias -> " as " + alias).orElse("");
  }

  private static String definition(ColumnDefinition column) {
    return column.expression().text() + " as " + column.name().text();
  }

  private Stream<JsonWriter> checks(CheckSet set) {
    List<JsonWriter> results = run.map(known -> known.checks(set)).orElse(List.of());
    return IntStream.range(0, set.checks().size())
        .mapToObj(
            i -> {
              Check check = set.checks().get(i);
              return JsonWriter.object()
                  .with("suite", set.name())
                  .with("type", check.rule().type())
                  .with(
                      "text",
                      CheckText.of(check)
                          + set.filter().map(filter -> ", where " + filter.text()).orElse(""))
                  .with("description", check.description())
                  .with("severity", check.severity())
                  .with("rejects", set.rejects().map(file -> Credentials.removed(file.path())))
                  .with(
                      "reads",
                      new CheckUse(set, check)
                          .columns(lineage.analysis()).stream().map(ColumnRef::toString).toList())
                  .with("result", results.isEmpty() ? null : results.get(i));
            });
  }

  private JsonWriter output(String id, DataEndpoint output, Optional<OutputSource> batch) {
    AssetMetadata declared = batch.map(OutputSource::metadata).orElse(AssetMetadata.NONE);
    String name = fileName(output);
    layout.add(id, name, List.of(output.asset()));
    return node(id, name, "output", format(output), List.of(output.asset()))
        .with("description", declared.description())
        .with("tags", batch.map(tags::of).orElseGet(() -> tags.of(output.asset())))
        .with(
            "facts",
            facts(
                declared.owner(),
                Map.entry("Path", Optional.of(output.place())),
                Map.entry("Mode", batch.map(each -> Words.lower(each.mode()))),
                Map.entry("Partitions", output.option("partitionBy")),
                Map.entry("Freshness", declared.freshness()),
                Map.entry("Maturity", declared.maturity().map(Words::lower))))
        .with("written", run.flatMap(known -> known.output(output, false)));
  }

  private JsonWriter exposure(String id, Exposure exposure) {
    List<String> assets = exposure.dependsOn().stream().map(AssetRef::name).distinct().toList();
    layout.add(id, exposure.name(), assets);
    return node(id, exposure.name(), "exposure", Words.lower(exposure.type()), assets)
        .with("description", exposure.description())
        .with("tags", exposure.tags())
        .with(
            "facts",
            facts(exposure.owner(), Map.entry("Maturity", exposure.maturity().map(Words::lower))))
        .with("links", exposure.url().stream().map(url -> link(url, url)).toList());
  }

  private static JsonWriter node(
      String id, String name, String kind, String detail, List<String> from) {
    return JsonWriter.object()
        .with("id", id)
        .with("name", name)
        .with("kind", kind)
        .with("detail", detail)
        .with("dependsOn", from);
  }

  private static String format(DataEndpoint endpoint) {
    return endpoint.format() + (endpoint.stream() ? " stream" : "");
  }

  /** A browser would send a masked login, so the address has none. */
  private static JsonWriter link(String label, String url) {
    return JsonWriter.object()
        .with("label", label)
        .with("url", url.replaceFirst("(?<=://)[^/?#]*@", ""));
  }

  /** Pairs of a label and a text, for those that have one. */
  @SafeVarargs
  private static List<List<String>> facts(
      Optional<Owner> owner, Map.Entry<String, Optional<String>>... facts) {
    List<List<String>> known = new ArrayList<>();
    for (Map.Entry<String, Optional<String>> fact : facts) {
      fact.getValue().ifPresent(text -> known.add(List.of(fact.getKey(), text)));
    }
    owner.ifPresent(who -> known.add(List.of("Owner", who.name() + " <" + who.email() + ">")));
    return known;
  }
}
