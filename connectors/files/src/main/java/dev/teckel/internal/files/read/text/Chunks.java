package dev.teckel.internal.files.read.text;

import dev.teckel.internal.files.read.Compression;
import dev.teckel.internal.files.read.ReadContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Surveys a large file on several cores. Each chunk guesses that a row starts after a line feed.
 * The guess counts only if the chunk before it ends just there; otherwise the chunk is surveyed
 * again from the right place. So the result is always that of one pass from the start.
 */
public final class Chunks {
  /** More chunks than threads even out their speeds. */
  private static final int CHUNKS_PER_THREAD = 8;

  private static final int MOST_GUESSES = 100;
  private static final int NEAR_BYTES = 1 << 16;

  private record Guess<S>(long from, S survey) {}

  /** What a survey found in consecutive rows. */
  public interface Survey<S> {
    /** The offset at which the next row starts. */
    long end();

    /** Whether it ended early, so that later rows are of no interest. */
    boolean gaveUp();

    /** Takes in the rows that follow. */
    void append(S next);
  }

  /** Surveys the rows that start from one offset up to before another. */
  public interface Surveyor<S> {
    S survey(long from, long until);
  }

  private Chunks() {}

  /** Surveys the rows from an offset to the end of the file. */
  public static <S extends Survey<S>> S survey(TextFile file, long from, Surveyor<S> surveyor) {
    List<Long> starts = starts(file, from);
    if (starts.size() == 2) {
      return surveyor.survey(from, Long.MAX_VALUE);
    }
    List<Optional<Guess<S>>> guesses =
        file.reading()
            .workers()
            .map(starts.size() - 1, i -> guess(file, starts.get(i), starts.get(i + 1), surveyor));
    S whole = surveyed(guesses.get(0), from, starts.get(1), surveyor);
    for (int i = 1; i < guesses.size() && !whole.gaveUp(); i++) {
      whole.append(surveyed(guesses.get(i), whole.end(), starts.get(i + 1), surveyor));
    }
    return whole;
  }

  /** A survey that gives up at once has likely started within a row, so a later line is tried. */
  private static <S extends Survey<S>> Optional<Guess<S>> guess(
      TextFile file, long first, long until, Surveyor<S> surveyor) {
    try {
      long from = first;
      for (int tries = 0; tries < MOST_GUESSES && from >= 0 && from < until; tries++) {
        S survey = surveyor.survey(from, until);
        if (!survey.gaveUp() || survey.end() - from > NEAR_BYTES) {
          return Optional.of(new Guess<>(from, survey));
        }
        from = lineAfter(file, from);
      }
      return Optional.empty();
    } catch (Flaw perhapsFromAWrongGuess) {
      return Optional.empty();
    }
  }

  private static <S> S surveyed(
      Optional<Guess<S>> guess, long from, long until, Surveyor<S> surveyor) {
    return guess
        .filter(guessed -> guessed.from() == from)
        .map(Guess::survey)
        .orElseGet(() -> surveyor.survey(from, until));
  }

  /** Where the chunks start, and then a bound for the last. */
  private static List<Long> starts(TextFile file, long from) {
    ReadContext context = file.reading().context();
    long bytes = file.size() - from;
    boolean splits = file.compression() == Compression.NONE && context.threads() > 1;
    long count =
        splits
            ? Math.min(bytes / context.chunkBytes(), (long) context.threads() * CHUNKS_PER_THREAD)
            : 1;
    List<Long> starts = new ArrayList<>(List.of(from));
    for (int i = 1; i < count; i++) {
      long start = lineAfter(file, from + bytes / count * i);
      if (start > starts.get(starts.size() - 1)) {
        starts.add(start);
      }
    }
    starts.add(Long.MAX_VALUE);
    return starts;
  }

  /** The offset after the next line feed, or -1 if none is near. */
  private static long lineAfter(TextFile file, long offset) {
    try (ByteWindow window = file.window(offset)) {
      for (int reads = 0; reads < 2; reads++) {
        window.advance(window.limit());
        for (int i = 0; i < window.limit(); i++) {
          if (window.bytes()[i] == '\n') {
            return window.offset(i + 1);
          }
        }
      }
      return -1;
    }
  }
}
