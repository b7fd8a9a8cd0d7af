package dev.teckel.internal.runtime.metadata;

import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.reshape.Crosstab;
import dev.teckel.model.source.reshape.Pivot;
import dev.teckel.model.source.reshape.Transpose;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The names of columns that a step has made from personal values. */
public final class PersonalNames {
  private final Set<String> names = new HashSet<>();
  private final Set<Integer> lengths = new HashSet<>();

  /** The columns of a step's source whose values become names. */
  public static List<ColumnName> madeFrom(Source step) {
    if (step instanceof Pivot pivot) {
      return List.of(pivot.pivotColumn());
    }
    if (step instanceof Crosstab crosstab) {
      return List.of(crosstab.col2());
    }
    return step instanceof Transpose transpose ? transpose.indexColumns() : List.of();
  }

  public synchronized void add(String name) {
    names.add(name);
    lengths.add(name.length());
  }

  public synchronized List<String> all() {
    return List.copyOf(names);
  }

  /** Where they stand in a text, other than within a longer word. */
  public synchronized BitSet find(String text) {
    BitSet found = new BitSet();
    for (int length : lengths) {
      for (int start = 0, end = length; end <= text.length(); start++, end++) {
        if (!isWord(text, start - 1)
            && !isWord(text, end)
            && names.contains(text.substring(start, end))) {
          found.set(start, end);
        }
      }
    }
    return found;
  }

  private static boolean isWord(String text, int at) {
    return at >= 0 && at < text.length() && Character.isLetterOrDigit(text.charAt(at));
  }
}
