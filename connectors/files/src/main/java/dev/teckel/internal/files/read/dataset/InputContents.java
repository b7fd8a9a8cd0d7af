package dev.teckel.internal.files.read.dataset;

import dev.teckel.internal.files.read.InputFile;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What the reader of a format found in an input's files.
 *
 * @param columns the declared columns, or those of the files; none if nothing told them
 * @param parts the files that hold rows, in order
 */
public record InputContents(
    List<StructType.Field> columns, List<Part> parts, List<InferredText> inferredText) {
  /** Past this many scans, planning them costs more than copying the files. */
  private static final int MOST_SCANS = 500;

  public InputContents {
    columns = List.copyOf(columns);
    parts = List.copyOf(parts);
    inferredText = List.copyOf(inferredText);
  }

  public InputContents(List<StructType.Field> columns, List<Part> parts) {
    this(columns, parts, List.of());
  }

  /** One file, and how to scan it. */
  public record Part(InputFile source, Storage storage, List<StoredColumn> columns, DataFile data) {
    /** Whether one scan can read both. */
    public boolean isLike(Part other) {
      return storage.equals(other.storage) && columns.equals(other.columns);
    }
  }

  /** The parts in runs that one scan can read. */
  public static List<List<Part>> runs(List<Part> parts) {
    List<List<Part>> runs = new ArrayList<>();
    int from = 0;
    for (int i = 1; i <= parts.size(); i++) {
      if (i == parts.size() || !parts.get(i).isLike(parts.get(from))) {
        runs.add(parts.subList(from, i));
        from = i;
      }
    }
    return runs;
  }

  /**
   * Whether text files differ so often from one to the next that all are better rewritten.
   *
   * @param plain for each file, how to scan it, or nothing if it is rewritten in any case
   */
  public static boolean needsOneForm(List<Optional<Part>> plain) {
    int scans = 1;
    for (int i = 1; i < plain.size(); i++) {
      Optional<Part> previous = plain.get(i - 1);
      Optional<Part> part = plain.get(i);
      boolean alike =
          part.isPresent() ? previous.filter(part.get()::isLike).isPresent() : previous.isEmpty();
      scans += alike ? 0 : 1;
    }
    return scans > MOST_SCANS;
  }
}
