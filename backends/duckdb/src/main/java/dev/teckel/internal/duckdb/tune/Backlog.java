package dev.teckel.internal.duckdb.tune;

import dev.teckel.internal.execution.ScannedFiles;
import dev.teckel.internal.files.read.DataFile;
import dev.teckel.internal.files.read.FileGroup;
import dev.teckel.internal.files.read.Storage;
import dev.teckel.internal.files.read.parquet.ParquetFooter;
import dev.teckel.internal.plan.node.Plan;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.OptionalLong;

/**
 * Bounds the rows that wait for an ordered write. DuckDB 2.0 writes one row group, or one vector of
 * text, for each batch that a thread has read. Larger batches pile up until they fill a quarter of
 * its {@code operator_memory_limit}, which left alone is most of the machine's memory.
 */
public final class Backlog {
  private static final long LEAST_ROWS = 1 << 17;
  private static final long LEAST_COLUMNS = 8;

  /** About twice what a usual value takes, so that threads seldom wait for each other. */
  private static final long VALUE_BYTES = 32;

  private Backlog() {}

  /**
   * The limit that leaves each thread room for a batch. Nothing if the plan also joins, groups or
   * sorts, which would spill under it.
   */
  public static OptionalLong limit(Plan plan, int threads) {
    long columns = Math.max(LEAST_COLUMNS, plan.outputs().size());
    return streams(plan)
        ? OptionalLong.of(4 * VALUE_BYTES * threads * columns * batchRows(plan))
        : OptionalLong.empty();
  }

  private static boolean streams(Plan plan) {
    boolean rowByRow =
        plan instanceof Plan.Leaf
            || plan instanceof Plan.Project
            || plan instanceof Plan.Filter
            || (plan instanceof Plan.SetOperation set && set.kind() == Plan.SetKind.UNION_ALL);
    return rowByRow && plan.inputs().stream().allMatch(Backlog::streams);
  }

  private static long batchRows(Plan plan) {
    return (plan instanceof Plan.Scan scan
            ? ScannedFiles.of(scan.table()).groups().stream().mapToLong(Backlog::batchRows)
            : plan.inputs().stream().mapToLong(Backlog::batchRows))
        .reduce(LEAST_ROWS, Math::max);
  }

  /** A batch is a row group, a few megabytes of a single text file, or one of several files. */
  private static long batchRows(FileGroup group) {
    DataFile largest = Collections.max(group.files(), Comparator.comparingLong(DataFile::rows));
    if (group.storage() instanceof Storage.Parquet && largest.rows() > LEAST_ROWS) {
      try {
        return ParquetFooter.largestGroup(largest.path());
      } catch (IOException toBeWordedByTheScan) {
        return largest.rows();
      }
    }
    return group.files().size() > 1 ? largest.rows() : 0;
  }
}
