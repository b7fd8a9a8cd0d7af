package dev.teckel.internal.bridge.read;

import static dev.teckel.internal.plan.scalar.Scalars.atMost;
import static dev.teckel.internal.plan.scalar.Scalars.whole;

import dev.teckel.internal.execution.ScannedFiles;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.List;
import java.util.Optional;

/**
 * Finds where the tail of Parquet files begins by their counts of rows. An engine would otherwise
 * keep each row for a while, since it is later than all before it.
 */
final class LastRows {
  private LastRows() {}

  static Plan filtered(Plan plan) {
    if (!(plan instanceof Plan.Limit limit)
        || limit.keys().size() != 1
        || !limit.keys().get(0).descending()
        || limit.offset() > 0
        || limit.count().isEmpty()) {
      return plan;
    }
    Plan source = limit.input();
    while (source instanceof Plan.Project project) {
      source = project.input();
    }
    Symbol ordinal = limit.keys().get(0).symbol();
    if (!(source instanceof Plan.Scan scan) || !scan.ordinal().equals(Optional.of(ordinal))) {
      return plan;
    }
    List<FileGroup> groups = ScannedFiles.of(scan.table()).groups();
    if (!groups.stream().allMatch(group -> group.storage() instanceof Storage.Parquet)) {
      return plan;
    }
    List<DataFile> files = groups.stream().flatMap(group -> group.files().stream()).toList();
    long wanted = limit.count().getAsLong();
    for (int file = files.size() - 1; file >= 0; file--) {
      wanted -= files.get(file).rows();
      if (wanted <= 0) {
        Scalar first = whole(((long) file << FileGroup.ROW_BITS) - wanted);
        return new Plan.Limit(
            new Plan.Filter(limit.input(), atMost(first, ordinal)), limit.keys(), 0, limit.count());
      }
    }
    return plan;
  }
}
