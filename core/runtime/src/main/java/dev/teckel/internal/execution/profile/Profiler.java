package dev.teckel.internal.execution.profile;

import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.runtime.run.Profile;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Hears of the assets of a run from its backend, and of the statements from its engine. */
public final class Profiler {
  private final Profile profile;
  private final Owners owners = new Owners();
  private final Map<String, String> tables = new ConcurrentHashMap<>();

  public Profiler(Profile profile) {
    this.profile = profile;
  }

  /** Notes what an asset added to the plan. */
  public void planned(String asset, Relation relation) {
    owners.claim(asset, relation.plan(), relation.order());
  }

  /**
   * Notes the times of a statement.
   *
   * @param table the name under which it stored its rows, if it did
   * @param output the asset that it wrote, if any
   */
  public void ran(Query query, Optional<String> table, Optional<String> output, Operator top) {
    String asset = output.or(() -> lastOwner(query.plan())).orElse("");
    table.ifPresent(name -> tables.put(name, asset));
    Attribution.add(profile, owners, tables, asset, query.plan(), top);
  }

  private Optional<String> lastOwner(Plan plan) {
    if (plan instanceof Plan.Scan scan) {
      return Optional.of(scan.table().origin().asset());
    }
    if (plan instanceof Plan.Stored stored) {
      return Optional.ofNullable(tables.get(stored.table()));
    }
    return owners.of(plan).stream()
        .reduce((earlier, later) -> later)
        .or(() -> plan.inputs().stream().findFirst().flatMap(this::lastOwner));
  }
}
