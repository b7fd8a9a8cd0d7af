package dev.teckel.internal.duckdb.tune;

import dev.teckel.internal.duckdb.read.NumberedScans;
import dev.teckel.internal.execution.ScannedFiles;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.parquet.ParquetFooter;
import dev.teckel.internal.plan.node.Plan;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.OptionalLong;
import java.util.function.LongBinaryOperator;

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

  /** The same for long values, as a multiple of their bytes in a file. */
  private static final long GROWTH = 4;

  /**
   * A batch that has been read stays until those after it are under way. Without room for it, the
   * threads take turns.
   */
  private static final long FINISHED_BATCHES = 2;

  /** A footer may state any size. */
  private static final long MOST = 1L << 36;

  private Backlog() {}

  /**
   * The limit that leaves each thread room for a batch. Nothing unless the plan takes the rows of
   * files one by one, since a join or a sort would spill under it.
   */
  public static OptionalLong limit(Plan plan, int threads) {
    if (!streams(plan)) {
      return OptionalLong.empty();
    }
    long rowBytes = VALUE_BYTES * Math.max(LEAST_COLUMNS, plan.outputs().size());
    LongBinaryOperator held =
        (rows, bytes) ->
            Math.min(MOST, Math.max(Math.max(LEAST_ROWS, rows) * rowBytes, GROWTH * bytes));
    long batch = Math.max(held.applyAsLong(0, 0), batch(plan, threads, held));
    return OptionalLong.of(4 * (threads + FINISHED_BATCHES) * batch);
  }

  static boolean streams(Plan plan) {
    boolean rowByRow =
        plan instanceof Plan.Scan
            || plan instanceof Plan.Project
            || plan instanceof Plan.Filter
            || plan instanceof Plan.Unnest
            || (plan instanceof Plan.SetOperation set && set.kind() == Plan.SetKind.UNION_ALL);
    return rowByRow && plan.inputs().stream().allMatch(Backlog::streams);
  }

  private static long batch(Plan plan, int threads, LongBinaryOperator held) {
    return (plan instanceof Plan.Scan scan
            ? ScannedFiles.of(scan.table()).groups().stream()
                .mapToLong(group -> batch(group, threads, held))
            : plan.inputs().stream().mapToLong(input -> batch(input, threads, held)))
        .reduce(0, Math::max);
  }

  /** The most files of a group that DuckDB reads each on all threads; 0 if it never does. */
  static int mostSharedFiles(FileGroup group, int threads) {
    if (!NumberedScans.isReadOnAllThreads(group)) {
      return 0;
    }
    return group.storage() instanceof Storage.Csv ? 2 * threads : Math.max(1, threads - 1);
  }

  /** A batch is a row group, a few megabytes of text that threads share, or one of many files. */
  private static long batch(FileGroup group, int threads, LongBinaryOperator held) {
    DataFile largest = Collections.max(group.files(), Comparator.comparingLong(DataFile::rows));
    if (group.storage() instanceof Storage.Parquet) {
      try {
        return ParquetFooter.largestGroup(largest.path(), held);
      } catch (IOException toBeWordedByTheScan) {
        return 0;
      }
    }
    return group.files().size() > Math.max(1, mostSharedFiles(group, threads))
        ? held.applyAsLong(largest.rows(), largest.path().toFile().length())
        : 0;
  }
}
