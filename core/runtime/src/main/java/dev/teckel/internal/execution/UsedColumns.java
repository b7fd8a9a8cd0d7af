package dev.teckel.internal.execution;

import dev.teckel.internal.files.read.FileGroup;
import dev.teckel.internal.files.read.Storage;
import dev.teckel.internal.plan.node.Plan;

/** Has the Parquet columns that a pruned plan reads checked, before it runs. */
final class UsedColumns {
  private UsedColumns() {}

  static void check(Plan plan) {
    if (plan instanceof Plan.Scan scan) {
      for (FileGroup group : ScannedFiles.of(scan.table()).groups()) {
        if (group.storage() instanceof Storage.Parquet parquet) {
          scan.columns().values().stream()
              .map(position -> ScannedFiles.of(scan.table()).schema().fields().get(position).name())
              .forEach(parquet.check());
        }
      }
    }
    plan.inputs().forEach(UsedColumns::check);
  }
}
