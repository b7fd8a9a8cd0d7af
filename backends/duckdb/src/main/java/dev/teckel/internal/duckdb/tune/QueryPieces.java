package dev.teckel.internal.duckdb.tune;

import dev.teckel.internal.execution.ScannedFiles;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.rewrite.Rewriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Cuts an ordered write into queries that DuckDB 2.0 runs in little memory. Of a union, it holds
 * every row after the first branch until the end. Of many text files, it reads each on one thread,
 * whose rows wait for the file before.
 */
public final class QueryPieces {
  /** The bytes of files whose rows may wait. Fewer are not worth another statement. */
  public static final long HELD_BYTES = 8 << 20;

  /** Threads take JSON in blocks so many times as large as those of CSV. */
  private static final int JSON_BLOCK = 8;

  /**
   * A file as one of the plan's scans reads it, since two may read the same.
   *
   * @param branch the same for the files of one group
   * @param mostTogether how many files a piece may have, for threads to share this one
   */
  private record Read(int scan, int branch, DataFile file, long bytes, int mostTogether) {}

  private final Map<Integer, Set<DataFile>> filesOfScan;
  private int nextScan;

  private QueryPieces(List<Read> piece) {
    filesOfScan =
        piece.stream()
            .collect(
                Collectors.groupingBy(
                    Read::scan, Collectors.mapping(Read::file, Collectors.toSet())));
  }

  /** Queries whose rows, one after another, are those of the given one. */
  public static List<Query> of(Query query, int threads, long heldBytes) {
    if (!Backlog.streams(query.plan())) {
      return List.of(query);
    }
    List<Plan.Scan> scans = query.plan().find(Plan.Scan.class);
    if (scans.stream().anyMatch(scan -> scan.ordinal().isPresent())) {
      return List.of(query);
    }
    List<Read> reads = new ArrayList<>();
    for (int scan = 0; scan < scans.size(); scan++) {
      for (FileGroup group : ScannedFiles.of(scans.get(scan).table()).groups()) {
        int branch = reads.size();
        int shared = Backlog.mostSharedFiles(group, threads);
        long large = heldBytes * (group.storage() instanceof Storage.Json ? JSON_BLOCK : 1);
        for (DataFile file : group.files()) {
          long bytes = file.path().toFile().length();
          int most = shared > 0 && bytes > large ? shared : Integer.MAX_VALUE;
          reads.add(new Read(scan, branch, file, bytes, most));
        }
      }
    }
    List<List<Read>> pieces = cut(reads, heldBytes);
    return pieces.size() == 1
        ? List.of(query)
        : pieces.stream().map(piece -> new QueryPieces(piece).within(query).orElseThrow()).toList();
  }

  private static List<List<Read>> cut(List<Read> reads, long heldBytes) {
    List<List<Read>> pieces = new ArrayList<>();
    int start = 0;
    long inLaterBranches = 0;
    int most = Integer.MAX_VALUE;
    for (int i = 0; i < reads.size(); i++) {
      Read read = reads.get(i);
      inLaterBranches += read.branch() == reads.get(start).branch() ? 0 : read.bytes();
      most = Math.min(most, read.mostTogether());
      if (inLaterBranches > heldBytes || i - start >= most) {
        pieces.add(reads.subList(start, i));
        start = i;
        inLaterBranches = 0;
        most = read.mostTogether();
      }
    }
    pieces.add(reads.subList(start, reads.size()));
    return pieces;
  }

  private Optional<Query> within(Query query) {
    return within(query.plan()).map(plan -> new Query(plan, query.columns()));
  }

  /** The plan over the files of this piece; nothing if it reads none of them. */
  private Optional<Plan> within(Plan plan) {
    if (plan instanceof Plan.Scan scan) {
      return Optional.ofNullable(filesOfScan.get(nextScan++))
          .map(files -> ScannedFiles.of(scan.table()).only((group, file) -> files.contains(file)))
          .map(some -> new Plan.Scan(new ScannedFiles(some), scan.columns(), Optional.empty()));
    }
    if (plan instanceof Plan.SetOperation union) {
      List<Query> branches =
          union.branches().stream().flatMap(branch -> within(branch).stream()).toList();
      return branches.isEmpty()
          ? Optional.empty()
          : Optional.of(
              new Plan.SetOperation(union.kind(), branches, union.outputs(), union.order()));
    }
    return within(plan.inputs().get(0)).map(input -> Rewriter.withInputs(plan, whole -> input));
  }
}
