package dev.teckel.internal.lsp.analysis;

import dev.teckel.internal.job.JobSession;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.runtime.run.Mask;
import dev.teckel.internal.tools.survey.PipelineAnalysis;
import dev.teckel.internal.tools.survey.PipelineAnalyzer;
import dev.teckel.internal.tools.survey.Reach;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.execution.Sql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * The columns of a snapshot's assets. Only what is asked for is planned, and errors are passed
 * over.
 */
public final class AssetColumns {
  /** No asset can have this name. */
  private static final String QUERY = "a query";

  private final Snapshot snapshot;
  private final Map<String, List<KnownColumn>> known = new HashMap<>();

  public AssetColumns(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  /** None if they are unknown. */
  public List<KnownColumn> of(String asset) {
    prepare(List.of(asset));
    return known.getOrDefault(asset, List.of());
  }

  /** Plans some assets in one pass. */
  public void prepare(Collection<String> assets) {
    if (!known.keySet().containsAll(assets)) {
      plan(assets, List.of());
      assets.forEach(asset -> known.putIfAbsent(asset, List.of()));
    }
  }

  /** The columns of a query that stands in no file. */
  public List<KnownColumn> ofQuery(String text) {
    Sql step = snapshot.query(QUERY, text);
    if (!step.isNative()) {
      plan(List.of(QUERY), List.of(step));
    }
    return Objects.requireNonNullElse(known.remove(QUERY), List.of());
  }

  private void plan(Collection<String> assets, List<Source> further) {
    Pipeline whole = snapshot.pipeline().orElse(null);
    if (whole == null) {
      return;
    }
    Map<String, Relation> relations = new LinkedHashMap<>();
    try {
      Mask mask =
          snapshot
              .tools(true)
              .open(
                  note -> {},
                  session -> {
                    snapshot.protection(whole).accept(session);
                    return analyze(
                            session,
                            PipelineParts.leadingTo(assets, whole, further),
                            relations::put)
                        .mask();
                  });
      keep(relations, mask, assets);
    } catch (TeckelException cyclic) {
      assets.forEach(asset -> known.putIfAbsent(asset, List.of()));
    }
  }

  static PipelineAnalysis analyze(
      JobSession session, Pipeline pipeline, BiConsumer<String, Relation> planned) {
    return PipelineAnalyzer.analyze(
        session,
        pipeline,
        Reach.LOCAL,
        (asset, relation) -> {
          planned.accept(asset, relation);
          return relation;
        },
        Map.of());
  }

  /** A column that a step passes on keeps its symbol. A name that is personal data is left out. */
  private void keep(Map<String, Relation> relations, Mask mask, Collection<String> wanted) {
    Map<List<Object>, String> origins = new HashMap<>();
    relations.forEach(
        (asset, relation) -> {
          List<KnownColumn> columns = new ArrayList<>();
          for (Column column : relation.columns().all()) {
            String origin =
                origins.computeIfAbsent(List.of(column.symbol(), column.bare()), first -> asset);
            if (wanted.contains(asset) && mask.text(column.bare()).equals(column.bare())) {
              columns.add(
                  new KnownColumn(
                      column.bare(),
                      column.prefix(),
                      column.qualifiers(),
                      column.type(),
                      origin.equals(QUERY) ? "" : origin));
            }
          }
          if (wanted.contains(asset)) {
            known.put(asset, columns);
          }
        });
  }

  /** The step that makes an asset. */
  public Optional<Source> step(String asset) {
    return steps().stream().filter(step -> PipelineParts.results(step).contains(asset)).findFirst();
  }

  public List<Source> steps() {
    return snapshot.pipeline().map(Pipeline::transformations).orElse(List.of());
  }
}
