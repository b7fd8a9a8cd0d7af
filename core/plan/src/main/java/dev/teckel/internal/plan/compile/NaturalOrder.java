package dev.teckel.internal.plan.compile;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.SortKey;
import java.util.List;
import java.util.stream.Stream;

/**
 * The order in which a plan's rows come by themselves. An engine keeps a file's order through
 * row-wise operators, so a sort by the file's ordinal, and with it the ordinal, can be left out.
 */
final class NaturalOrder implements Plan.Visitor<List<SortKey>> {
  private static final NaturalOrder VISITOR = new NaturalOrder();

  private NaturalOrder() {}

  static boolean gives(Plan plan, List<SortKey> keys) {
    List<SortKey> natural = plan.accept(VISITOR);
    return natural.size() >= keys.size() && natural.subList(0, keys.size()).equals(keys);
  }

  @Override
  public List<SortKey> visitScan(Plan.Scan node) {
    return node.ordinal().stream().map(SortKey::ascending).toList();
  }

  @Override
  public List<SortKey> visitStored(Plan.Stored node) {
    return List.of();
  }

  @Override
  public List<SortKey> visitValues(Plan.Values node) {
    return List.of();
  }

  @Override
  public List<SortKey> visitProject(Plan.Project node) {
    return node.input().accept(this);
  }

  @Override
  public List<SortKey> visitFilter(Plan.Filter node) {
    return node.input().accept(this);
  }

  @Override
  public List<SortKey> visitAggregate(Plan.Aggregate node) {
    return List.of();
  }

  @Override
  public List<SortKey> visitWindow(Plan.Window node) {
    return List.of();
  }

  @Override
  public List<SortKey> visitJoin(Plan.Join node) {
    return List.of();
  }

  @Override
  public List<SortKey> visitAsOfJoin(Plan.AsOfJoin node) {
    return List.of();
  }

  @Override
  public List<SortKey> visitSetOperation(Plan.SetOperation node) {
    return node.order().stream().map(SortKey::ascending).toList();
  }

  @Override
  public List<SortKey> visitSort(Plan.Sort node) {
    return node.ordinal().map(ordinal -> List.of(SortKey.ascending(ordinal))).orElse(node.keys());
  }

  @Override
  public List<SortKey> visitLimit(Plan.Limit node) {
    return node.keys();
  }

  /** Elements follow their row only where no two rows tie. */
  @Override
  public List<SortKey> visitUnnest(Plan.Unnest node) {
    List<SortKey> rows = node.input().accept(this);
    return rows.stream().anyMatch(key -> key.symbol().isOrdinal())
        ? Stream.concat(rows.stream(), node.position().stream().map(SortKey::ascending)).toList()
        : rows;
  }

  @Override
  public List<SortKey> visitRawSql(Plan.RawSql node) {
    return List.of();
  }

  @Override
  public List<SortKey> visitShared(Plan.Shared node) {
    return node.input().accept(this);
  }

  @Override
  public List<SortKey> visitHint(Plan.Hint node) {
    return List.of();
  }
}
