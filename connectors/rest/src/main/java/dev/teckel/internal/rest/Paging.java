package dev.teckel.internal.rest;

import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.runtime.http.Addresses;
import dev.teckel.internal.runtime.http.HttpAnswer;
import dev.teckel.internal.runtime.http.HttpFailure;
import java.net.URI;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the address of each next page, and refuses an end or a page that cannot be right. */
final class Paging {
  /** A link of RFC 8288: its target, and its parameters up to the next link. */
  private static final Pattern LINK = Pattern.compile("<([^>]*)>((?:[^,\"]|\"[^\"]*+\")*+)");

  private static final Pattern IS_NEXT =
      Pattern.compile("(?i);\\s*rel\\s*=\\s*(?:next\\b(?!-)|\"(?:[^\"]* )?next[ \"])");

  private final RestOptions options;
  private final URI first;
  private final Set<URI> asked = new HashSet<>();
  private final Set<String> contents = new HashSet<>();
  private long records;
  private boolean promisesMore;

  /** Of the totals that the pages gave unasked. Records may come and go while they are paged. */
  private Optional<PageSigns.Found> leastTotal = Optional.empty();

  private boolean lastToldOfMore = true;
  private long toldPages;

  /** What the service says beside its records, which is no excuse for having none. */
  private Optional<PageSigns.Found> usualMessage = Optional.empty();

  Paging(RestOptions options, URI address) {
    this.options = options;
    first =
        options
            .pageParam()
            .or(options::offsetParam)
            .filter(name -> Addresses.parameter(address, name).isEmpty())
            .map(name -> Addresses.with(address, name, options.pageParam().isPresent() ? "1" : "0"))
            .orElse(address);
    asked.add(first);
  }

  URI first() {
    return first;
  }

  long records() {
    return records;
  }

  int pages() {
    return asked.size();
  }

  /**
   * @param content a digest of the page's records
   */
  Optional<URI> after(JsonPage page, String content, HttpAnswer<?> response)
      throws JsonPage.Unexpected, HttpFailure {
    if (page.count() > 0 && !contents.add(content)) {
      throw loop("has the same records as an earlier page");
    }
    records += page.count();
    Optional<String> more = required(options.hasMore(), page, "hasMore", "true|false");
    Optional<Long> total = required(options.total(), page, "total", "\\d{1,18}").map(Long::valueOf);
    boolean ends =
        more.filter("false"::equals).isPresent()
            || (options.countsPages() && total.filter(all -> records >= all).isPresent());
    PageSigns signs = new PageSigns(page.values(), response.headers().map());
    refuseErrors(page, signs, ends);
    toldPages = signs.pages().map(PageSigns.Found::number).orElse(toldPages);
    Optional<URI> next = ends ? Optional.empty() : next(page, response);
    // Some services tell of more on each page but the last, and so also on those beyond it.
    boolean isGap = options.countsPages() && !ends && lastToldOfMore && signs.more().isPresent();
    lastToldOfMore = signs.more().isPresent();
    promisesMore =
        more.filter("true"::equals).isPresent()
            || total.filter(all -> records < all).isPresent()
            || (isGap && page.count() == 0)
            || (next.isPresent() && pagesLeft() > 1);
    // A page beyond the last may give the total as 0, or not at all.
    Optional<PageSigns.Found> told =
        signs.total().filter(found -> page.count() > 0 || found.number() > 0);
    leastTotal =
        Stream.concat(told.stream(), leastTotal.stream())
            .min(Comparator.comparingLong(PageSigns.Found::number));
    if (next.isEmpty()) {
      if (!ends && options.guessesEnd() && !options.countsPages()) {
        refuseSignsOfMore(signs, response);
      }
      end();
    } else if (!asked.add(next.get())) {
      throw loop("leads back to an earlier page");
    } else if (asked.size() > options.maxPages()) {
      asked.remove(next.get());
      throw new JsonPage.Unexpected(
          "is not the last, although `maxPages` is " + options.maxPages(),
          "ask for larger pages in `params`, or raise `maxPages`");
    }
    return next;
  }

  private void refuseErrors(JsonPage page, PageSigns signs, boolean ends)
      throws JsonPage.Unexpected {
    usualMessage = page.count() > 0 ? signs.excuse() : usualMessage;
    Optional<PageSigns.Found> error =
        page.isNull() && !ends && !signs.excuse().equals(usualMessage)
            ? signs.excuse().or(signs::errors)
            : signs.errors();
    if (error.isPresent() && !options.ignoresErrors()) {
      throw new JsonPage.Unexpected(
          "may lack records, since %s is %s"
              .formatted(error.get().place(), InputProblems.excerpt(error.get().text())),
          "if the failure may pass, run again; if that is no failure, set `errors: ignore`");
    }
  }

  /** How many numbered pages the service has told of after this one. They count from 0 or 1. */
  private long pagesLeft() throws JsonPage.Unexpected {
    return options.pageParam().isEmpty() ? 0 : toldPages - pages() - Math.max(0, start() - 1);
  }

  private String counter() {
    return options.pageParam().or(options::offsetParam).orElseThrow();
  }

  private long start() throws JsonPage.Unexpected {
    String start = Addresses.parameter(first, counter()).orElseThrow();
    if (!start.matches("\\d{1,15}")) {
      throw new JsonPage.Unexpected("has no number as its `" + counter() + "`", "correct `params`");
    }
    return Long.parseLong(start);
  }

  /** There is no further page. */
  void end() throws JsonPage.Unexpected {
    if (promisesMore) {
      throw new JsonPage.Unexpected(
          "is the last, although the service tells of more than the " + records + " records so far",
          "check the options for paging; if records were removed meanwhile, run again");
    }
    if (options.guessesTotal() && leastTotal.filter(all -> all.number() > records).isPresent()) {
      throw notTheLast(
          leastTotal.get().place(),
          leastTotal.get().text() + " records, and " + records + " came",
          "if that number counts something else, set `total: none`");
    }
  }

  private static JsonPage.Unexpected loop(String problem) {
    return new JsonPage.Unexpected(
        problem + ", so the pages would never end",
        "check the name of the parameter; if the service repeats its last page, set `total` or `hasMore`");
  }

  private static Optional<String> required(
      Optional<String> path, JsonPage page, String option, String form) throws JsonPage.Unexpected {
    Optional<String> value = path.flatMap(page::value).filter(text -> text.matches(form));
    if (path.isPresent() && value.isEmpty()) {
      throw new JsonPage.Unexpected(
          "has nothing at `" + path.get() + "` that fits `" + option + "`", "correct that path");
    }
    return value;
  }

  private Optional<URI> next(JsonPage page, HttpAnswer<?> response)
      throws HttpFailure, JsonPage.Unexpected {
    if (options.countsPages()) {
      long value = start() + (options.pageParam().isPresent() ? pages() : records);
      return page.count() > 0 || pagesLeft() > 0
          ? Optional.of(Addresses.with(first, counter(), Long.toString(value)))
          : Optional.empty();
    }
    if (options.next().filter(page::lastRecordLacks).isPresent()) {
      throw new JsonPage.Unexpected(
          "has nothing at `" + options.next().get() + "` that fits `next`",
          "give the path of `records`, `[-1]`, and a field of the record itself");
    }
    Optional<String> value = pointer(page, response);
    if (value.isEmpty() || options.cursorParam().isPresent()) {
      return value.map(
          cursor -> Addresses.with(first, options.cursorParam().orElseThrow(), cursor));
    }
    if (!value.get().contains("/") && !value.get().contains("?")) {
      throw new JsonPage.Unexpected(
          "gives no address for the next page",
          "if that is a cursor, name the parameter that takes it in `cursorParam`");
    }
    return Optional.of(Addresses.resolve(response.uri(), value.get()));
  }

  /** The next page's address or cursor, as it is given. */
  private Optional<String> pointer(JsonPage page, HttpAnswer<?> response) {
    if (options.nextHeader().isPresent()) {
      return response
          .headers()
          .firstValue(options.nextHeader().get())
          .filter(text -> !text.matches("|null"));
    }
    return options.next().isPresent()
        ? page.value(options.next().get()).filter(text -> !text.equals("false"))
        : link(response.headers().allValues("Link")).filter(link -> options.guessesEnd());
  }

  private static Optional<String> link(List<String> headers) {
    return headers.stream()
        .flatMap(header -> LINK.matcher(header).results())
        .filter(link -> IS_NEXT.matcher(link.group(2)).find())
        .map(link -> link.group(1))
        .findFirst();
  }

  /** A wrong or missing `next` would otherwise give the first page as if it were all. */
  private void refuseSignsOfMore(PageSigns signs, HttpAnswer<?> response)
      throws JsonPage.Unexpected {
    Optional<String> place = signs.more().map(PageSigns.Found::place);
    if (pages() == 1) {
      place =
          place
              .or(() -> signs.next().map(PageSigns.Found::place))
              .or(() -> options.next().or(options::nextHeader).flatMap(signs::meantBy))
              .or(
                  () ->
                      link(response.headers().allValues("Link")).map(link -> "the header `Link`"));
    }
    if (place.isPresent()) {
      throw notTheLast(place.get(), "more", "if the first page is all, set `next: none`");
    }
  }

  private JsonPage.Unexpected notTheLast(String place, String what, String otherwise) {
    return new JsonPage.Unexpected(
        "would be the %s page, but %s tells of %s"
            .formatted(pages() == 1 ? "only" : "last", place, what),
        (options.pageParam().isPresent()
                ? "if its pages count from 0, give that as `params."
                    + options.pageParam().get()
                    + "`; "
                : "check `next`, `pageParam` or `offsetParam`; ")
            + otherwise);
  }
}
