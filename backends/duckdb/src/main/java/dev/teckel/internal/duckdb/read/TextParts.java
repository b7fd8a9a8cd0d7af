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

/** Cuts large CSV files into small ones, which have the same rows in the same order. */
record TextParts(ReadContext context, Dataset dataset) {
  /** A part of CSV has so many chunks. Smaller ones would be more files for no gain. */
  private static final int CSV_CHUNKS = 4;

  /**
   * Where fields would mislead its threads, DuckDB may give each file to only one, and an ordered
   * write then holds all of its rows. In a file of one column, a part's blank lines would be lost.
   */
  Dataset ofCsv() {
    List<FileGroup> groups = new ArrayList<>();
    for (FileGroup group : dataset.groups()) {
      List<DataFile> files = new ArrayList<>();
      for (DataFile file : group.files()) {
        long size = file.longestRow() == 0 ? 0 : file.path().toFile().length();
        try {
          List<Long> places = starts(group, file.path(), size);
          files.addAll(places.size() > 1 ? parts(file, size, places) : List.of(file));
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

  /** Where a file's parts start; nowhere if it stays whole. Its header is before the first. */
  private List<Long> starts(FileGroup group, Path file, long size) throws IOException {
    long partBytes = CSV_CHUNKS * context.chunkBytes();
    return size > 2 * partBytes
            && group.storage() instanceof Storage.Csv csv
            && csv.compression() == Compression.NONE
            && !NumberedScans.isReadOnAllThreads(group)
            && group.columns().size() > 1
            && OptionalCopies.haveRoom(context.scratch().get(), size)
        ? RowStarts.ofCsv(file, csv, partBytes, this::checkCancelled)
        : List.of();
  }

  private Deque<DataFile> parts(DataFile file, long size, List<Long> starts) throws IOException {
    Deque<DataFile> parts = new ArrayDeque<>();
    try (FileChannel whole = FileChannel.open(file.path())) {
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
      }
    }
    return parts;
  }

  private void checkCancelled() {
    context.checkCancelled(dataset.origin());
  }
}
