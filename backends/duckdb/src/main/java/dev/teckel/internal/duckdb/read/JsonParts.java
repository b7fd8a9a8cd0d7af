package dev.teckel.internal.duckdb.read;

import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Storage;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;

/**
 * Cuts large files of JSON lines into small ones. Each thread of DuckDB 2.0 reads 16 MB of a file
 * at once, and holds the block before it too. No option lowers that.
 *
 * @param movesRows whether a file is given up as it is cut, so that its parts take no more room
 */
record JsonParts(Supplier<Path> scratch, long partBytes, boolean movesRows) {
  static final long PART_BYTES = 2 << 20;

  /** The same rows in the same order. */
  Dataset of(Dataset dataset) {
    List<FileGroup> groups = new ArrayList<>();
    for (FileGroup group : dataset.groups()) {
      List<DataFile> files = new ArrayList<>();
      for (DataFile file : group.files()) {
        long size = file.path().toFile().length();
        try {
          boolean cuts = group.storage().equals(Storage.Json.CANONICAL) && size > 2 * partBytes;
          files.addAll(cuts ? cut(file, size) : List.of(file));
        } catch (IOException failure) {
          InputFile whole = new InputFile(file.path(), file.source(), size, List.of());
          throw InputProblems.cannotCopy(dataset.origin(), whole, failure);
        }
      }
      groups.add(new FileGroup(group.storage(), group.columns(), files));
    }
    return dataset.withGroups(groups);
  }

  private Deque<DataFile> cut(DataFile file, long size) throws IOException {
    Deque<DataFile> parts = new ArrayDeque<>();
    try (FileChannel whole =
        movesRows
            ? FileChannel.open(file.path(), StandardOpenOption.READ, StandardOpenOption.WRITE)
            : FileChannel.open(file.path())) {
      long end = size;
      for (long mark = (size - 1) / partBytes * partBytes; mark >= 0; mark -= partBytes) {
        long start = mark == 0 ? 0 : nextLine(whole, mark, end);
        if (start < end) {
          long rows = (long) Math.ceil((double) file.rows() * (end - start) / size);
          parts.addFirst(
              new DataFile(
                  copy(whole, start, end),
                  file.source(),
                  rows,
                  file.longestRow(),
                  false,
                  false,
                  file.constants()));
          end = start;
          if (movesRows) {
            whole.truncate(end);
          }
        }
      }
    }
    return parts;
  }

  private static long nextLine(FileChannel file, long from, long end) throws IOException {
    InputStream bytes = new BufferedInputStream(Channels.newInputStream(file.position(from)));
    long start = from + 1;
    while (start < end && bytes.read() != '\n') {
      start++;
    }
    return start;
  }

  private Path copy(FileChannel whole, long start, long end) throws IOException {
    Path path = Files.createTempFile(scratch.get(), "part", ".json");
    try (FileChannel part = FileChannel.open(path, StandardOpenOption.WRITE)) {
      while (part.position() < end - start) {
        if (whole.transferTo(start + part.position(), end - start - part.position(), part) == 0) {
          throw new EOFException();
        }
      }
    }
    return path;
  }
}
