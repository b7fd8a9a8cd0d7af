package dev.teckel.internal.rest;

import dev.teckel.internal.common.Names;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the usual names of fields and headers tell of a page, without an option to name them. */
final class PageSigns {
  /** A value whose path and text match. */
  private record Sign(Pattern path, Pattern text) {
    Sign(String path, String text) {
      this(Pattern.compile("(?i)" + path), Pattern.compile("(?is)" + text));
    }
  }

  /** A value of the page, and the words for its place. */
  record Found(String place, String text) {
    long number() {
      return Long.parseLong(text);
    }
  }

  private static final String AT_ANY_DEPTH = "(?:[^\\[]*\\.)?";
  private static final String SET = "(?!(?:false|0|none|null)$).+";

  private static final List<Sign> FAILURE =
      List.of(
          new Sign("ok|success", "false"),
          new Sign("status", "error|fail(?:ed|ure)?"),
          new Sign(
              "errors?(?:_?(?:code|message))?(?:\\[0])?(?:\\.(?:message|code|detail|title))?",
              SET));
  private static final Sign ERRORS = new Sign("errors(?:\\[0].*|\\..+)?", "(?=.*\\p{L})" + SET);
  private static final List<Sign> EXCUSE =
      List.of(
          new Sign(
              "message|msg|detail|reason",
              "(?!(?:ok|success\\w*|no (?:more|data|items|re(?:cord|sult)s)\\b.*)\\W*$)" + SET),
          new Sign("code|status(?:_?code)?", "[45]\\d\\d"));
  private static final List<Sign> SUCCESS =
      List.of(
          new Sign("ok|success", "true"), new Sign("code|status(?:_?code)?", "0|200|ok|success"));
  private static final Sign PAGES =
      named("(?:total_)?pages|last_page|page_count", "[2-9]|[1-9]\\d{1,17}");
  private static final List<Sign> MORE =
      List.of(
          named("has_(?:more|next)(?:_pages?)?|more(?:_records)?|is_truncated", "true"),
          named("is_last(?:_page)?", "false"));

  /** Some services give these on their last page too, so they count only for an only page. */
  private static final List<Sign> NEXT =
      List.of(
          named(
              "_?next(?:_(?:page|cursor|token|link|url|uri|offset|records|marker))*"
                  + "(?:\\.(?:href|url|link|after))?|continuation(?:_token)?",
              SET),
          named("offset", "\\D.*"),
          PAGES,
          new Sign(AT_ANY_DEPTH + "[^\\[]+\\[\\d]\\.rel(?:ation)?", "next"));

  private static final List<Sign> TOTAL =
      List.of(
          named("count|total(?:_(?:count|results|records|items|elements|entries))?", "\\d{1,18}"));

  private final Map<String, String> fields;
  private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  PageSigns(Map<String, String> fields, Map<String, List<String>> headers) {
    this.fields = fields;
    headers.forEach((name, all) -> this.headers.put(name, all.get(0)));
  }

  /** An underscore after a word stands for any way to join two. A header may start with X. */
  private static Sign named(String names, String text) {
    return new Sign(
        AT_ANY_DEPTH + "(?:x-)?(?:" + names.replaceAll("_(?!\\?)", "[_-]?") + ")", text);
  }

  /** Many services answer a failure with the status 200. */
  static Optional<Found> failure(Map<String, String> fields) {
    return new PageSigns(fields, Map.of()).find(FAILURE);
  }

  /** GraphQL gives these beside the records that it could get. */
  Optional<Found> errors() {
    return find(List.of(ERRORS));
  }

  /** What may tell why there are no records, unless the page says that all went well. */
  Optional<Found> excuse() {
    return find(EXCUSE).filter(found -> find(SUCCESS).isEmpty());
  }

  /** The number of all pages, if there are several. */
  Optional<Found> pages() {
    return find(List.of(PAGES));
  }

  Optional<Found> more() {
    return find(MORE);
  }

  Optional<Found> next() {
    return find(NEXT);
  }

  Optional<Found> total() {
    return matching(TOTAL).max(Comparator.comparingLong(Found::number));
  }

  /** The place of a value that is named much like one which the page lacks, as after a slip. */
  Optional<String> meantBy(String path) {
    if (fields.containsKey(path) || headers.containsKey(path)) {
      return Optional.empty();
    }
    return Stream.concat(fields.entrySet().stream(), headers.entrySet().stream())
        .filter(value -> value.getValue().matches("(?is)" + SET))
        .map(Map.Entry::getKey)
        .filter(
            name ->
                name.startsWith(path + ".")
                    || name.endsWith("." + path)
                    || Names.misspelled(path, List.of(name)).isPresent())
        .map(name -> "`" + name + "`")
        .findFirst();
  }

  private Optional<Found> find(List<Sign> signs) {
    return matching(signs).findFirst();
  }

  private Stream<Found> matching(List<Sign> signs) {
    return Stream.concat(matching(signs, fields, ""), matching(signs, headers, "the header "));
  }

  private static Stream<Found> matching(List<Sign> signs, Map<String, String> values, String kind) {
    return values.entrySet().stream()
        .filter(
            value ->
                signs.stream()
                    .anyMatch(
                        sign ->
                            sign.text().matcher(value.getValue()).matches()
                                && sign.path().matcher(value.getKey()).matches()))
        .map(value -> new Found(kind + "`" + value.getKey() + "`", value.getValue()));
  }
}
