package dev.teckel.internal.agreement.generate;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A piece of a document, as a tree that the shrinker can cut.
 *
 * @param kind that of an expression's value, or one of the constants here
 * @param template text in which {@code {0}} stands for the first part
 */
record Term(String kind, String template, List<Term> parts) {
  /** Text that is no expression. */
  static final String FIXED = "(fixed)";

  /** Parts with commas between them, of which any may go with the column that it names. */
  static final String LIST = "(list)";

  /** A YAML string. */
  static final String QUOTED = "(quoted)";

  /** The whole of a selected expression, which may be of any kind if no later step reads it. */
  static final String SELECTED = "(selected)";

  private static final Pattern PART = Pattern.compile("\\{(\\d)}");

  static Term of(String template, Term... parts) {
    return new Term(FIXED, template, List.of(parts));
  }

  static Term list(List<Term> items) {
    return new Term(LIST, "", items);
  }

  /** A list of the columns' names. */
  static Term names(List<Column> columns) {
    return list(columns.stream().map(column -> of(column.name())).toList());
  }

  Term quoted() {
    return new Term(QUOTED, "", List.of(this));
  }

  /** The expression with an alias, as a YAML string. */
  Term as(Column column) {
    return of("{0} as " + column.name(), this).quoted();
  }

  String text() {
    return switch (kind) {
      case LIST -> parts.stream().map(Term::text).collect(Collectors.joining(", "));
      case QUOTED -> Json.write(parts.get(0).text());
      default ->
          PART.matcher(template)
              .replaceAll(
                  hole ->
                      Matcher.quoteReplacement(parts.get(Integer.parseInt(hole.group(1))).text()));
    };
  }

  boolean mentions(String word) {
    return Pattern.compile("\\b" + word + "\\b").matcher(text()).find();
  }

  Stream<Term> descendants() {
    return parts.stream().flatMap(part -> Stream.concat(Stream.of(part), part.descendants()));
  }

  Term withPart(int index, Term part) {
    List<Term> changed = new ArrayList<>(parts);
    changed.set(index, part);
    return new Term(kind, template, changed);
  }

  /** Without the entries of lists that mention a column. */
  Term without(String column) {
    return new Term(
        kind,
        template,
        parts.stream()
            .map(part -> part.without(column))
            .filter(part -> !(kind.equals(LIST) && part.mentions(column)))
            .toList());
  }
}
