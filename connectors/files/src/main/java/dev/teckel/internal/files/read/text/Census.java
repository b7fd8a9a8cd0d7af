package dev.teckel.internal.files.read.text;

import dev.teckel.internal.files.read.dataset.NearlyTyped;
import dev.teckel.internal.files.read.value.Look;
import dev.teckel.internal.files.read.value.Missing;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Counts what the values of a text column look like, to tell whether it is nearly typed: mostly
 * numbers, amounts or dates, which would be in the wrong order as text.
 */
public final class Census {
  /** After so many values, a column that shows few numbers or dates is taken for words. */
  private static final int SAMPLE = 1000;

  private static final int GLANCE = 5;
  private static final Pattern PART_NUMBER = Pattern.compile("(?=.*\\d)[A-Z\\d][A-Z\\d-]{3,}");
  private static final Pattern ISO =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d([T ]\\d\\d:[\\d:.]+)?(Z|[-+][\\d:]+)?");

  private final Map<Look, Long> counts = new EnumMap<>(Look.class);
  private final Map<Look, Cell> firsts = new EnumMap<>(Look.class);
  private long values;
  private long partNumbers;
  private int length;
  private @Nullable String offset;

  /** The first number or date that breaks the run of those whose text is in the right order. */
  private @Nullable Cell odd;

  /** The verdict on a few values, which takes words at its start for plain text. */
  public static Optional<NearlyTyped> glance(List<Cell> cells) {
    Census census = new Census();
    for (Cell cell : cells) {
      census.add(cell);
      if (census.values == GLANCE && census.count(Look.WORD) == GLANCE) {
        break;
      }
    }
    return census.verdict();
  }

  /** False once the rest cannot matter. */
  public boolean add(Cell cell) {
    String value = cell.value().strip();
    Look look = Look.of(value);
    if (look == Look.MISSING) {
      return true;
    }
    firsts.putIfAbsent(look, cell);
    if (look == Look.WORD && Missing.resembles(value)) {
      return true;
    }
    values++;
    counts.merge(look, 1L, Long::sum);
    if (look == Look.WORD && partNumbers < 2 && PART_NUMBER.matcher(value).matches()) {
      partNumbers++;
    }
    if (odd == null && look.isTyped() && !isInOrder(value, look)) {
      odd = cell;
    }
    boolean words = values == SAMPLE && 4 * (numbers() + count(Look.DATE)) < values;
    return !words && !(values >= SAMPLE && areCodes());
  }

  /**
   * ISO dates of one offset, and whole numbers of one length, have the same order as their text.
   */
  private boolean isInOrder(String value, Look look) {
    if (look == Look.DATE) {
      Matcher iso = ISO.matcher(value);
      if (!iso.matches()) {
        return false;
      }
      String own = Objects.requireNonNullElse(iso.group(2), "");
      offset = offset == null ? own : offset;
      return offset.equals(own);
    }
    length = length == 0 ? value.length() : length;
    return value.length() == length && value.chars().allMatch(c -> c >= '0' && c <= '9');
  }

  private long count(Look look) {
    return counts.getOrDefault(look, 0L);
  }

  private long numbers() {
    return count(Look.NUMBER) + count(Look.AMOUNT);
  }

  /** Bare digits beside codes such as 007 or 85123A are codes too. */
  private boolean areCodes() {
    return count(Look.DATE) <= numbers()
        && count(Look.AMOUNT) <= count(Look.CODE) + partNumbers
        && (count(Look.CODE) > 0 || partNumbers > (odd == null ? 0 : 1));
  }

  /** Nothing if the column is plain text. */
  public Optional<NearlyTyped> verdict() {
    boolean dates = count(Look.DATE) > numbers();
    long typed = dates ? count(Look.DATE) : numbers();
    if (2 * typed <= values || areCodes()) {
      return Optional.empty();
    }
    Optional<Cell> stray =
        first(Look.WORD)
            .or(() -> first(Look.CODE))
            .or(() -> first(dates ? Look.NUMBER : Look.DATE));
    if (stray.isPresent()) {
      return stray.map(
          cell ->
              new NearlyTyped(
                  dates ? "dates" : "numbers",
                  cell.describe(),
                  "if that stands for no value in a CSV file, set `nullValue` to it; or filter it out, and `CAST` the rest"));
    }
    if (dates) {
      return Optional.ofNullable(odd)
          .map(
              cell ->
                  new NearlyTyped(
                      "dates",
                      cell.describe(),
                      cell.value().contains(":")
                          ? "give their spelling, as in `timestampFormat: \"d/M/yyyy H:mm\"`"
                          : "give their spelling, as in `dateFormat: \"d/M/yyyy\"` or `\"M/d/yy\"`"));
    }
    return first(Look.AMOUNT)
        .map(
            cell ->
                new NearlyTyped(
                    "amounts",
                    cell.describe(),
                    "make numbers of them first, with `regexp_replace` and `CAST`"))
        .or(() -> Optional.ofNullable(odd).map(Census::unreadNumbers));
  }

  private static NearlyTyped unreadNumbers(Cell cell) {
    return new NearlyTyped(
        "numbers",
        cell.describe(),
        cell.value().contains(",")
            ? "set `decimalSeparator` to the mark that comes before a fraction"
            : "`CAST` them to a decimal that holds them");
  }

  private Optional<Cell> first(Look look) {
    return Optional.ofNullable(firsts.get(look));
  }
}
