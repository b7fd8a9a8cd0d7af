package dev.teckel.internal.files.read.text;

import dev.teckel.internal.files.read.dataset.DataFile;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/**
 * Copies a file on every core, in a part for each chunk of its survey. Bad rows must be told in
 * order, so a file with more of them than are worth keeping until then is copied on one core.
 */
public final class ChunkedCopy {
  private static final int KEPT_CHARACTERS = 8 << 20;

  /** A bad row whose line is not counted yet. */
  public record BadRecord(long offset, String reason, String text, String help) {}

  /** Copies the rows that start from one offset up to before another to a new file. */
  public interface Copier {
    DataFile copy(long from, long until, Consumer<BadRecord> bad, BooleanSupplier stopped);
  }

  private ChunkedCopy() {}

  /** The parts that hold rows, given where the chunks start. */
  public static List<DataFile> of(
      TextFile file, List<Long> starts, BadRows badRows, Copier copier) {
    try (LineCounter lines = new LineCounter(file)) {
      Consumer<BadRecord> told =
          row -> {
            long line = badRows.showsNext() ? file.scan(same -> lines.lineAt(row.offset())) : 0;
            badRows.add(new BadRow(file.source(), line, row.reason(), row.text(), row.help()));
          };
      if (starts.size() > 1) {
        Map<Long, BadRecord> kept = new ConcurrentSkipListMap<>();
        AtomicLong room = new AtomicLong(badRows.endAtFirst() ? 0 : KEPT_CHARACTERS);
        Consumer<BadRecord> keep =
            row -> {
              kept.put(row.offset(), row);
              room.addAndGet(-row.text().length() - row.reason().length() - row.help().length());
            };
        IntFunction<DataFile> part =
            i -> {
              long until = i + 1 < starts.size() ? starts.get(i + 1) : Long.MAX_VALUE;
              return file.scan(
                  same -> copier.copy(starts.get(i), until, keep, () -> room.get() < 0));
            };
        List<DataFile> parts = file.reading().workers().map(starts.size(), part);
        if (room.get() >= 0) {
          kept.values().forEach(told);
          return filled(file, parts);
        }
        parts.forEach(abandoned -> remove(file, abandoned));
      }
      DataFile whole =
          file.scan(same -> copier.copy(starts.get(0), Long.MAX_VALUE, told, () -> false));
      return filled(file, List.of(whole));
    }
  }

  private static List<DataFile> filled(TextFile file, List<DataFile> parts) {
    parts.stream().filter(part -> part.longestRow() == 0).forEach(part -> remove(file, part));
    return parts.stream().filter(part -> part.longestRow() > 0).toList();
  }

  private static void remove(TextFile file, DataFile part) {
    try {
      Files.delete(part.path());
    } catch (IOException failure) {
      throw file.reading().cannotCopy(file.source(), failure);
    }
  }
}
