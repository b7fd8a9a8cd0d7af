package dev.teckel.internal.duckdb.read;

import dev.teckel.internal.files.read.Compression;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.ReadContext;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.text.FileRanges;
import dev.teckel.internal.files.read.text.OptionalCopies;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Cuts large text files into small ones, which have the same rows in the same order. */
record TextParts(ReadContext context, Dataset dataset) {
  /** A part of CSV has so many chunks. Smaller ones would be more files for no gain. */
  private static final int CSV_CHUNKS = 4;

  /**
   * Tells where a file's parts start; nowhere if it stays whole. Its header is before the first.
   */
  private interface Starts {
    List<Long> of(FileGroup group, Path file, long size) throws IOException;
  }

  /**
   * Each thread of DuckDB 2.0 reads 16 MB of JSON at once, and holds the block before it too. No
   * option lowers that.
   *
   * @param movesRows whether a file is given up as it is cut, so that its parts take no more room
   */
  Dataset ofJsonLines(boolean movesRows) {
    long partBytes = context.chunkBytes();
    return cut(
        movesRows,
        (group, file, size) ->
            group.storage().equals(Storage.Json.CANONICAL)
                    && size > 2 * partBytes
                    && (movesRows || OptionalCopies.haveRoom(context.scratch().get(), size))
                ? RowStarts.ofLines(file, partBytes)
                : List.of());
  }

  /**
   * Where fields would mislead its threads, DuckDB may give each file to only one, and an ordered
   * write then holds all of its rows. In a file of one column, a part's blank lines would be lost.
   */
  Dataset ofCsv() {
    long partBytes = CSV_CHUNKS * context.chunkBytes();
    return cut(
        false,
        (group, file, size) ->
            size > 2 * partBytes
                    && group.storage() instanceof Storage.Csv csv
                    && csv.compression() == Compression.NONE
                    && !NumberedScans.isReadOnAllThreads(group)
                    && group.columns().size() > 1
                    && OptionalCopies.haveRoom(context.scratch().get(), size)
                ? RowStarts.ofCsv(file, csv, partBytes, this::checkCancelled)
                : List.of());
  }

  private Dataset cut(boolean movesRows, Starts starts) {
    List<FileGroup> groups = new ArrayList<>();
    for (FileGroup group : dataset.groups()) {
      List<DataFile> files = new ArrayList<>();
      for (DataFile file : group.files()) {
        long size = file.longestRow() == 0 ? 0 : file.path().toFile().length();
        try {
          List<Long> places = starts.of(group, file.path(), size);
          files.addAll(places.size() > 1 ? parts(file, size, places, movesRows) : List.of(file));
        } catch (IOException failure) {
          checkCancelled();
          InputFile whole = new InputFile(file.path(), file.source(), size, List.of());
          throw InputProblems.cannotCopy(dataset.origin(), whole, failure);
        }
      }
      groups.add(new FileGroup(group.storage(), group.columns(), files));
    }
    return dataset.withGroups(groups);
  }

  private Deque<DataFile> parts(DataFile file, long size, List<Long> starts, boolean movesRows)
      throws IOException {
    Deque<DataFile> parts = new ArrayDeque<>();
    try (FileChannel whole =
        movesRows
            ? FileChannel.open(file.path(), StandardOpenOption.READ, StandardOpenOption.WRITE)
            : FileChannel.open(file.path())) {
      long end = size;
      long rows = file.rows();
      for (int i = starts.size() - 1; i >= 0; i--) {
        long start = starts.get(i);
        Path path = Files.createTempFile(context.scratch().get(), "part", OptionalCopies.SUFFIX);
        try (FileChannel part = FileChannel.open(path, StandardOpenOption.WRITE)) {
          FileRanges.append(whole, 0, starts.get(0), part, this::checkCancelled);
          FileRanges.append(whole, start, end, part, this::checkCancelled);
        }
        long rowsBefore = i == 0 ? 0 : (long) (file.rows() * ((double) start / size));
        parts.addFirst(file.copy(path, rows - rowsBefore, file.longestRow()));
        end = start;
        rows = rowsBefore;
        if (movesRows) {
          whole.truncate(end);
        }
      }
    }
    return parts;
  }

  private void checkCancelled() {
    context.checkCancelled(dataset.origin());
  }
}
