package dev.teckel.internal.duckdb.read;

import dev.teckel.internal.duckdb.engine.ProfileNode;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Compares the rows that a statement read from CSV with those that the check counted. DuckDB's
 * threads guess where a row starts, and a wrong guess may drop rows in silence. The files that are
 * known to mislead them get one thread, so this is for those that nobody has thought of.
 */
public final class ScanCounts {
  /** DuckDB 2.0 divides no file below 2 MB, so a small job is spared the profile. */
  private static final long FEWEST_BYTES = 1 << 20;

  /** A profile names so many files of a scan. */
  private static final int NAMED_FILES = 5;

  private record Scan(Origin origin, List<DataFile> files) {
    long rows() {
      return files.stream().mapToLong(DataFile::rows).sum();
    }

    boolean isShownBy(ProfileNode node) {
      String names =
          Stream.concat(
                  files.stream().limit(NAMED_FILES).map(file -> file.path().toString()),
                  files.size() > NAMED_FILES ? Stream.of("...") : Stream.of())
              .collect(Collectors.joining(", "));
      return node.detail("Filename(s)").equals(Optional.of(names))
          && node.detail("Total Files Read").equals(Optional.of(Integer.toString(files.size())));
    }
  }

  private final List<Scan> scans;

  public ScanCounts(List<Dataset> inputs) {
    scans =
        inputs.stream()
            .flatMap(
                input ->
                    input.groups().stream()
                        .filter(ScanCounts::isDivided)
                        .map(group -> new Scan(input.origin(), group.files())))
            .toList();
  }

  private static boolean isDivided(FileGroup group) {
    return group.storage() instanceof Storage.Csv
        && !TableFunctions.misleadsThreads(group)
        && group.files().stream()
            .anyMatch(file -> file.rows() * (file.longestRow() + 2L) > FEWEST_BYTES);
  }

  /** Whether there is a scan to compare. */
  public boolean needProfile() {
    return !scans.isEmpty();
  }

  /** Fails if a scan that must have run to its end gave another number of rows. */
  public void require(ProfileNode profile) {
    if (!mayEndEarly(profile)) {
      compare(profile);
    }
  }

  /** A join that finds one input empty need not read the other. */
  private static boolean mayEndEarly(ProfileNode node) {
    return node.type().contains("LIMIT")
        || node.type().contains("SAMPLE")
        || (node.isJoin() && node.rows() == 0)
        || node.children().stream().anyMatch(ScanCounts::mayEndEarly);
  }

  private void compare(ProfileNode node) {
    node.children().forEach(this::compare);
    // Two inputs may read the same files by other options.
    List<Scan> shown = scans.stream().filter(scan -> scan.isShownBy(node)).toList();
    if (!shown.isEmpty()
        && node.details().keySet().stream().noneMatch(key -> key.toString().contains("Filter"))
        && shown.stream().noneMatch(scan -> scan.rows() == node.rows())) {
      throw InputProblems.failed(
          shown.get(0).origin(),
          ErrorCode.BACKEND,
          "has "
              + InputProblems.count(shown.get(0).rows(), "row")
              + ", but DuckDB read "
              + node.rows(),
          "this is a fault of its CSV reader; report it, and meanwhile use another `--backend`");
    }
  }
}
