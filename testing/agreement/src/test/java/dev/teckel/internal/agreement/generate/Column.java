package dev.teckel.internal.agreement.generate;

import java.util.List;
import java.util.regex.Pattern;

/** A column, which is named by its kind and a number that no other in the pipeline has. */
record Column(String name, String kind) {
  /** The kind whose last digits are open. */
  static final String ROUGH = "rough";

  /** Numbers the rows, and is unique under {@link Order#KEYED}. */
  static final Column ID = new Column("id", "whole");

  static final Pattern NAME = Pattern.compile("\\b(id|[a-z]+_\\d+)\\b");

  /** The kinds that can be sorted and grouped. */
  static final List<String> KEYS =
      List.of(
          "small", "whole", "money", "decimal", "real", "text", "bool", "date", "stamp", "local",
          "span", "bytes");

  static Column of(String kind, int number) {
    return new Column(kind + "_" + number, kind);
  }

  boolean is(String wanted) {
    return Grammar.SCALARS.isWithin(kind, wanted);
  }

  boolean isSortable() {
    return KEYS.stream().anyMatch(this::is);
  }

  Term term() {
    return new Term(kind, name, List.of());
  }
}
