package dev.teckel.internal.plan.compile;

import dev.teckel.internal.plan.node.InputTable;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.SortKey;
import java.util.List;
import java.util.function.Predicate;

/** Where an engine's rows come in order by themselves, so that a sort can be left out. */
public interface Ordering {
  /** That of an engine whose files, tables and sorted subqueries all keep their order. */
  Ordering KEPT =
      new Ordering() {
        @Override
        public boolean delivers(Plan plan, List<SortKey> keys) {
          return NaturalOrder.gives(plan, keys);
        }

        @Override
        public boolean feeds(Plan plan, List<SortKey> keys) {
          return NaturalOrder.gives(plan, keys);
        }
      };

  /** Whether a query that is this plan is written or fetched in the order of the keys. */
  boolean delivers(Plan plan, List<SortKey> keys);

  /** Whether an operator that counts rows gets those of this plan in the order of the keys. */
  boolean feeds(Plan plan, List<SortKey> keys);

  /**
   * That of an engine that moves rows between machines: only row-wise work on certain inputs is
   * delivered in order.
   */
  static Ordering ofScans(Predicate<InputTable> isScannedInOrder) {
    return new Ordering() {
      @Override
      public boolean delivers(Plan plan, List<SortKey> keys) {
        Plan source = plan;
        while (source instanceof Plan.Project
            || source instanceof Plan.Filter
            || source instanceof Plan.Unnest
            || source instanceof Plan.Shared) {
          source = source.inputs().get(0);
        }
        return source instanceof Plan.Scan scan
            && isScannedInOrder.test(scan.table())
            && NaturalOrder.gives(plan, keys);
      }

      @Override
      public boolean feeds(Plan plan, List<SortKey> keys) {
        return keys.isEmpty();
      }
    };
  }
}
