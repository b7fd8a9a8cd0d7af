package dev.teckel.internal.files.read.value;

import java.util.List;
import java.util.stream.Stream;

/** Text that adds nothing to the value that holds it, so that an engine can take it out. */
enum Filler {
  /** Around a number or between its thousands, as the next four are. */
  SPACE(" "),
  NO_BREAK_SPACE("\u00a0"),
  NARROW_SPACE("\u202f"),
  APOSTROPHE("'"),
  CURLY_APOSTROPHE("\u2019"),
  /** After a timestamp. */
  UTC(" UTC");

  /** The facts of them all. */
  static final long ANY = -Facts.FIRST_FILLER;

  private static final List<Filler> ALL = List.of(values());

  private final String text;

  Filler(String text) {
    this.text = text;
  }

  /** Says among the {@link Facts} that some value holds it. */
  @SuppressWarnings("EnumOrdinal") // The order is that of the bits.
  long fact() {
    return Facts.FIRST_FILLER << ordinal();
  }

  /** The facts of those that some text holds. */
  static long in(String value) {
    long facts = 0;
    for (Filler filler : ALL) {
      facts |= value.contains(filler.text) ? filler.fact() : 0;
    }
    return facts;
  }

  /** The texts of those that a column has shown. */
  static Stream<String> of(long facts) {
    return ALL.stream()
        .filter(filler -> Facts.has(facts, filler.fact()))
        .map(filler -> filler.text);
  }

  /** Where text starts after its spaces, of which the last stays if there is nothing else. */
  static int startOfValue(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to - 1 && bytes[at] == ' ') {
      at++;
    }
    return at;
  }

  static int endOfValue(byte[] bytes, int from, int to) {
    int at = to;
    while (at > from && bytes[at - 1] == ' ') {
      at--;
    }
    return at == from ? to : at;
  }
}
