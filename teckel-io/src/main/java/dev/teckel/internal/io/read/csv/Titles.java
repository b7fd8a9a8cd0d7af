package dev.teckel.internal.io.read.csv;

import dev.teckel.internal.io.read.text.TextFile;
import java.util.ArrayList;
import java.util.List;

/** Finds where a header may lie below title rows. */
final class Titles {
  private static final int MOST_LINES = 100;

  /** A line that may be a header. */
  record Header(Dialect dialect, long offset, boolean followsBlank) {}

  private Titles() {}

  /**
   * The lines that are wider than all above them, where those are single fields or end at a blank
   * line.
   */
  static List<Header> headers(TextFile file, Dialect dialect, long top) {
    List<Header> headers = new ArrayList<>();
    int widest = 0;
    boolean ended = true;
    boolean afterBlank = false;
    try (Records line = new Records(file, dialect, top)) {
      for (int i = 0; i < MOST_LINES && line.next(); i++) {
        if (line.kind() == RecordKind.BLANK) {
          ended = true;
          afterBlank = widest > 0;
        } else if (line.kind() != RecordKind.COMMENT) {
          if (widest > 0
              && ended
              && line.width() > widest
              && line.kind() == RecordKind.ROW
              && (afterBlank || !isNumbers(line))) {
            headers.add(new Header(dialect, line.offset(), afterBlank));
          }
          widest = Math.max(widest, line.width());
          ended &= line.width() == 1;
          afterBlank = false;
        }
      }
    }
    return headers;
  }

  /** A line such as {@code 12,5} below a single name is a value, not a header. */
  private static boolean isNumbers(Records line) {
    return line.text().chars().noneMatch(Character::isLetter);
  }
}
