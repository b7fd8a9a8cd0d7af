package dev.teckel.internal.rest;

import dev.teckel.internal.files.option.IncrementOptions;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.read.InputFormat;
import dev.teckel.internal.files.read.option.ReadOptions;
import dev.teckel.internal.parser.expr.TypeParser;
import dev.teckel.model.InputSource;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.FormatOption;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where a page has its records, and how the next page is asked for.
 *
 * @param records the path of the records; empty for the page itself
 * @param guessesEnd whether nothing has said that one page is all, so that signs of more count
 * @param guessesTotal whether a field that is named as a total is taken for one
 */
record RestOptions(
    Optional<String> records,
    Optional<String> body,
    Optional<String> next,
    Optional<String> nextHeader,
    Optional<String> cursorParam,
    Optional<String> pageParam,
    Optional<String> offsetParam,
    Optional<String> hasMore,
    Optional<String> total,
    boolean guessesEnd,
    boolean guessesTotal,
    boolean ignoresErrors,
    Charset encoding,
    int maxPages,
    Optional<String> sinceParam,
    Optional<StructType> schema,
    Map<String, String> ofJson) {
  private static final int MOST_PAGES = 100_000;
  private static final List<String> OF_JSON =
      List.of("schema", "missingColumns", "mode", "dateFormat", "timestampFormat");

  static final List<FormatOption> DECLARED =
      Stream.concat(
              Stream.of(
                  option("records", "The path of the records in a page."),
                  option("body", "The JSON to send for each page, by POST."),
                  option("next", "The path of the next page's address or cursor, or none."),
                  option("nextHeader", "The header that has the next page's address or cursor."),
                  option("cursorParam", "The parameter that takes the value at `next`."),
                  option("pageParam", "The parameter that takes the number of a page."),
                  option("offsetParam", "The parameter that takes the number of records to skip."),
                  option("hasMore", "The path of a flag that tells whether more pages follow."),
                  option("total", "The path of the number of all records, or none."),
                  option("errors", "With ignore, a page's `errors` or `message` stops nothing."),
                  option("encoding", "The encoding of pages without a byte order mark."),
                  option("maxPages", "The most pages that there may be."),
                  option("maxExpansion", "How many times its size a packed page may unpack to."),
                  option("sinceParam", "The parameter that takes the position of `cursor`.")),
              OF_JSON.stream().map(name -> option(name, "As for JSON files.")))
          .toList();

  private static FormatOption option(String name, String meaning) {
    return new FormatOption(name, FormatOption.Use.INPUT, meaning);
  }

  static RestOptions of(InputSource input) {
    OptionValues values = new OptionValues(input);
    Map<String, String> ofJson = new LinkedHashMap<>();
    OF_JSON.forEach(name -> values.text(name).ifPresent(value -> ofJson.put(name, value)));
    ReadOptions.of(new InputSource(input.origin(), "json", "", ofJson), InputFormat.JSON);
    boolean onePage = values.text("next").filter("none"::equals).isPresent();
    RestOptions options =
        new RestOptions(
            path(values, "records"),
            values.text("body"),
            path(values, "next").filter(path -> !onePage),
            values.text("nextHeader"),
            values.text("cursorParam"),
            values.text("pageParam"),
            values.text("offsetParam"),
            path(values, "hasMore"),
            path(values, "total").filter(path -> !path.equals("none")),
            !onePage,
            !onePage && values.text("total").isEmpty(),
            values.choice("errors", "stop", "ignore").equals(Optional.of("ignore")),
            values
                .parsed(Charset::forName, "give a name such as windows-1252", "encoding")
                .orElse(StandardCharsets.UTF_8),
            values.whole("maxPages", 1).orElse(MOST_PAGES),
            values.text("sinceParam"),
            values.text("schema").map(text -> TypeParser.schema(text, input.origin())),
            ofJson);
    List<String> ways = values.given(List.of("next", "nextHeader", "pageParam", "offsetParam"));
    if (ways.size() > 1) {
      throw values.invalid(
          "pages by both `" + ways.get(0) + "` and `" + ways.get(1) + "`",
          "keep one; for a number that the page itself gives, use `next` with `cursorParam`");
    }
    if (options.cursorParam.isPresent() && options.next.or(options::nextHeader).isEmpty()) {
      throw values.invalid(
          "has `cursorParam`, but no `next`", "give the cursor's path, as in `next: meta.cursor`");
    }
    if (options.sinceParam.isPresent()
        && (options.schema.isEmpty() || IncrementOptions.cursor(input).isEmpty())) {
      throw values.invalid(
          "has `sinceParam`, which needs `incremental: cursor` and a `schema`",
          "a night's few records cannot tell the types; `teckel inspect` shows them");
    }
    for (String name : options.parametersInBody()) {
      if (options.body.filter(json -> PageRequest.hasRoom(json, name)).isEmpty()) {
        throw values.invalid(
            "has the parameter `" + name + "`, for which its `body` has no place",
            "give a `body` in JSON, with the object that is to hold that field, and without the field");
      }
    }
    return options;
  }

  /** JSONPath's {@code $} is the page itself, and may start any path. */
  private static Optional<String> path(OptionValues values, String name) {
    return values.text(name).map(path -> path.replaceFirst("^\\$(\\.|$|(?=\\[))|\\[\\*]$", ""));
  }

  List<String> parametersInBody() {
    return Stream.of(cursorParam, pageParam, offsetParam, sinceParam)
        .flatMap(Optional::stream)
        .filter(name -> name.startsWith(PageRequest.IN_BODY))
        .toList();
  }

  boolean countsPages() {
    return pageParam.isPresent() || offsetParam.isPresent();
  }
}
