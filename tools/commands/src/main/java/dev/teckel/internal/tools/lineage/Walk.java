package dev.teckel.internal.tools.lineage;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.runtime.dag.Selection;
import dev.teckel.internal.tools.Unknown;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.metadata.Exposure;
import dev.teckel.model.source.AssetRef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Answers what lies upstream or downstream of a name. */
public final class Walk {
  private final Lineage lineage;
  private final Pipeline pipeline;
  private final List<String> order;

  public Walk(Lineage lineage) {
    this.lineage = lineage;
    pipeline = lineage.analysis().pipeline();
    order = lineage.dag().order();
  }

  /**
   * All that something is computed from.
   *
   * @param subject an asset, {@code asset.column} or an exposure
   */
  public Reached upstream(String subject) {
    Optional<Exposure> exposure = exposure(subject);
    Optional<ColumnRef> column = exposure.isPresent() ? Optional.empty() : column(subject);
    List<String> starts =
        exposure
            .map(found -> found.dependsOn().stream().map(AssetRef::name).toList())
            .orElseGet(() -> List.of(asset(subject)));
    Set<String> all = lineage.dag().upstream(starts);
    List<String> nearestFirst = new ArrayList<>(order.stream().filter(all::contains).toList());
    Collections.reverse(nearestFirst);
    Map<ColumnRef, Role> reached = new LinkedHashMap<>();
    column.ifPresent(start -> reached.put(start, Role.COPY));
    for (String asset : nearestFirst) {
      sources(asset)
          .columns()
          .forEach(
              (name, links) -> {
                Role role = reached.get(new ColumnRef(asset, name));
                if (role != null) {
                  links.forEach(
                      link -> reached.merge(link.column(), role.then(link.role()), Role::then));
                }
              });
    }
    column.ifPresent(reached::remove);
    List<String> assets =
        nearestFirst.stream()
            .filter(asset -> exposure.isPresent() || !starts.contains(asset))
            .toList();
    return new Reached(
        subject,
        true,
        links(reached),
        column.isPresent() ? conditions(nearestFirst, link -> true) : List.of(),
        assets,
        unknown(assets),
        DataEndpoint.inputs(pipeline).stream()
            .filter(input -> all.contains(input.asset()))
            .toList(),
        List.of(),
        List.of());
  }

  /** An asset counts if it holds something of the column, or if its rows depend on that. */
  public Reached downstream(String subject) {
    if (exposure(subject).isPresent()) {
      return new Reached(
          subject, false, List.of(), List.of(), List.of(), List.of(), List.of(), List.of(),
          List.of());
    }
    Optional<ColumnRef> column = column(subject);
    String start = asset(subject);
    Map<ColumnRef, Role> reached = new LinkedHashMap<>();
    column.ifPresent(first -> reached.put(first, Role.COPY));
    Set<String> touched = new LinkedHashSet<>(List.of(start));
    Set<String> wholly = new HashSet<>(column.isPresent() ? List.of() : List.of(start));
    for (String asset : order) {
      sources(asset)
          .columns()
          .forEach(
              (name, links) ->
                  links.forEach(
                      link -> {
                        Role role = reached.get(link.column());
                        if (role != null) {
                          reached.merge(
                              new ColumnRef(asset, name), role.then(link.role()), Role::then);
                          touched.add(asset);
                        }
                      }));
      List<String> before = lineage.dag().dependencies(asset);
      if (before.stream().anyMatch(wholly::contains)
          || sources(asset).rows().stream().anyMatch(link -> reached.containsKey(link.column()))
          || (!lineage.sources().containsKey(asset)
              && before.stream().anyMatch(touched::contains))) {
        wholly.add(asset);
        touched.add(asset);
      }
    }
    List<Reached.Condition> conditions =
        conditions(order, link -> reached.containsKey(link.column()));
    List<CheckUse> checks =
        Selection.of(pipeline, lineage.dag(), List.of()).checks().stream()
            .flatMap(set -> set.checks().stream().map(check -> new CheckUse(set, check)))
            .filter(
                use ->
                    use.assets().stream().anyMatch(wholly::contains)
                        || use.columns(lineage.analysis()).stream().anyMatch(reached::containsKey))
            .toList();
    column.ifPresent(reached::remove);
    List<String> assets = touched.stream().skip(1).toList();
    return new Reached(
        subject,
        false,
        links(reached),
        conditions,
        assets,
        unknown(assets),
        DataEndpoint.outputs(pipeline).stream()
            .filter(output -> touched.contains(output.asset()))
            .toList(),
        pipeline.exposures().stream()
            .filter(
                exposure ->
                    exposure.dependsOn().stream().anyMatch(asset -> touched.contains(asset.name())))
            .toList(),
        checks);
  }

  private ColumnSources sources(String asset) {
    return lineage.sources().getOrDefault(asset, new ColumnSources(Map.of(), List.of()));
  }

  private List<Reached.Condition> conditions(List<String> assets, Predicate<Link> wanted) {
    return assets.stream()
        .flatMap(
            asset ->
                sources(asset).rows().stream()
                    .filter(wanted)
                    .map(link -> new Reached.Condition(link, asset)))
        .toList();
  }

  private List<String> unknown(List<String> assets) {
    return assets.stream().filter(asset -> !lineage.sources().containsKey(asset)).toList();
  }

  private static List<Link> links(Map<ColumnRef, Role> roles) {
    return roles.entrySet().stream().map(link -> new Link(link.getKey(), link.getValue())).toList();
  }

  private Optional<Exposure> exposure(String subject) {
    return pipeline.exposures().stream()
        .filter(exposure -> exposure.name().equals(subject) && !order.contains(subject))
        .findFirst();
  }

  /** No asset's name has a dot. */
  private String asset(String subject) {
    String asset = subject.split("\\.", 2)[0];
    if (!order.contains(asset)) {
      throw refused(Unknown.asset(asset, order));
    }
    return asset;
  }

  private Optional<ColumnRef> column(String subject) {
    String asset = asset(subject);
    if (asset.equals(subject)) {
      return Optional.empty();
    }
    if (!lineage.sources().containsKey(asset)) {
      throw TeckelException.failed(
          Diagnostic.error(
                  ErrorCode.UNSUPPORTED,
                  "the columns of asset `" + asset + "` cannot be traced here")
              .withHelp("ask about the asset as a whole"));
    }
    String name = subject.substring(asset.length() + 1);
    List<String> columns = List.copyOf(sources(asset).columns().keySet());
    List<Integer> found = Names.matches(name, columns);
    if (found.size() != 1) {
      throw refused(Unknown.column(asset, name, columns));
    }
    return Optional.of(new ColumnRef(asset, columns.get(found.get(0))));
  }

  private TeckelException refused(Diagnostic error) {
    return TeckelException.invalid(lineage.analysis().mask().diagnostic(error));
  }
}
