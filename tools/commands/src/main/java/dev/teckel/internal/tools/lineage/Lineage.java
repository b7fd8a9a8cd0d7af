package dev.teckel.internal.tools.lineage;

import dev.teckel.internal.common.TextTable;
import dev.teckel.internal.common.Words;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.runtime.dag.PipelineDag;
import dev.teckel.internal.runtime.json.JsonWriter;
import dev.teckel.internal.tools.ToolContext;
import dev.teckel.internal.tools.survey.PipelineAnalysis;
import dev.teckel.internal.tools.survey.PipelineAnalyzer;
import dev.teckel.internal.tools.survey.PlannedInput;
import dev.teckel.internal.tools.survey.Reach;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.metadata.Exposure;
import dev.teckel.model.source.AssetRef;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * For each asset that could be planned, the columns that it reads of those just before it.
 *
 * @param dag the graph of every asset that the document names
 */
public record Lineage(
    PipelineAnalysis analysis, PipelineDag dag, Map<String, ColumnSources> sources) {
  private static final int VERSION = 1;

  /** Needs no secret. What is skipped is noted, and a mistake fails as it would in a run. */
  public static Lineage of(ToolContext tools, Reach reach, Consumer<Diagnostic> diagnostics) {
    return of(tools, reach, Map.of(), diagnostics);
  }

  /** The same, where other pipelines will have written some of the inputs. */
  public static Lineage of(
      ToolContext tools,
      Reach reach,
      Map<String, PlannedInput> planned,
      Consumer<Diagnostic> diagnostics) {
    return tools.open(
        diagnostics,
        session -> {
          Pipeline pipeline = session.loader().loadWithoutSecrets();
          Tracer tracer = new Tracer();
          Map<String, ColumnSources> sources = new LinkedHashMap<>();
          PipelineAnalysis analysis =
              PipelineAnalyzer.analyze(
                      session,
                      pipeline,
                      reach,
                      (asset, relation) -> {
                        sources.put(asset, tracer.trace(relation));
                        Relation own = withOwnSymbols(relation);
                        tracer.name(asset, own);
                        // An order outlives the step that made it, but its keys belong to that
                        // step alone.
                        SortKey.symbols(own.order()).forEach(tracer::hide);
                        return own;
                      },
                      planned)
                  .orFail();
          analysis.notes().forEach(diagnostics);
          analysis
              .unused()
              .forEach(
                  error ->
                      diagnostics.accept(
                          analysis
                              .mask()
                              .diagnostic(Diagnostic.warning(error.message()).at(error.span()))));
          return new Lineage(analysis, PipelineDag.declared(pipeline), sources);
        });
  }

  /** A column that is passed on keeps its symbol, which could then not tell whose column it is. */
  private static Relation withOwnSymbols(Relation relation) {
    Map<Symbol, Scalar> copies = new LinkedHashMap<>();
    List<Column> columns = new ArrayList<>();
    for (Column column : relation.columns().all()) {
      Symbol copy = new Symbol(column.type());
      copies.put(copy, column.symbol());
      columns.add(column.with(copy));
    }
    List<SortKey> order = new ArrayList<>();
    for (SortKey key : relation.order()) {
      Symbol symbol = key.symbol().isOrdinal() ? key.symbol() : new Symbol(key.symbol().type());
      if (!symbol.isOrdinal()) {
        copies.put(symbol, key.symbol());
      }
      order.add(new SortKey(symbol, key.descending(), key.nullsFirst()));
    }
    List<Symbol> ordinals =
        SortKey.symbols(order).stream().filter(Symbol::isOrdinal).distinct().toList();
    return relation
        .on(new Plan.Project(relation.plan(), ordinals, copies))
        .showing(columns)
        .orderedBy(order);
  }

  /** Every column, with what it is computed from. */
  public String text() {
    StringJoiner text = new StringJoiner("\n");
    for (String asset : dag.order()) {
      ColumnSources known = sources.get(asset);
      TextTable table = new TextTable();
      if (known == null) {
        table.row(
            "(not known)",
            dag.dependencies(asset).isEmpty()
                ? ""
                : "<- " + String.join(", ", dag.dependencies(asset)));
      } else {
        known.columns().forEach((column, links) -> table.row(column, from(links)));
        if (!known.rows().isEmpty()) {
          table.row("(rows)", from(known.rows()));
        }
      }
      text.add(asset + "\n" + table.text("  "));
    }
    return analysis.mask().text(text.toString());
  }

  private static String from(List<Link> links) {
    return links.stream()
        .map(
            link ->
                link.column()
                    + (link.role() == Role.COPY ? "" : " (" + Words.lower(link.role()) + ")"))
        .collect(Collectors.joining(", ", links.isEmpty() ? "" : "<- ", ""));
  }

  public String json() {
    Pipeline pipeline = analysis.pipeline();
    return JsonWriter.document(
        JsonWriter.object()
            .with("version", VERSION)
            .with("assets", dag.order().stream().map(this::json).toList())
            .with("inputs", DataEndpoint.inputs(pipeline).stream().map(DataEndpoint::json).toList())
            .with(
                "outputs", DataEndpoint.outputs(pipeline).stream().map(DataEndpoint::json).toList())
            .with("exposures", pipeline.exposures().stream().map(Lineage::json).toList()),
        analysis.mask()::text);
  }

  /** An asset, whose {@code columns} and {@code rows} are null if they are not known. */
  public JsonWriter json(String asset) {
    Optional<ColumnSources> known = Optional.ofNullable(sources.get(asset));
    return JsonWriter.object()
        .with("name", asset)
        .with("dependsOn", dag.dependencies(asset).stream().distinct().toList())
        .with(
            "columns",
            Optional.ofNullable(analysis.schemas().get(asset))
                .map(
                    schema ->
                        schema.fields().stream()
                            .map(
                                field ->
                                    JsonWriter.object()
                                        .with("name", field.name())
                                        .with("type", field.type().toString())
                                        .with(
                                            "from",
                                            known
                                                .map(traced -> traced.columns().get(field.name()))
                                                .map(Lineage::json)))
                            .toList()))
        .with("rows", known.map(traced -> json(traced.rows())));
  }

  private static List<JsonWriter> json(List<Link> links) {
    return links.stream().map(Link::json).toList();
  }

  static JsonWriter json(Exposure exposure) {
    return JsonWriter.object()
        .with("name", exposure.name())
        .with("type", exposure.type())
        .with("dependsOn", exposure.dependsOn().stream().map(AssetRef::name).toList());
  }
}
