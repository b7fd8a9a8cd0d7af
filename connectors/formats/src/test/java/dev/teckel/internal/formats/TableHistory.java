package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Seeded upserts, deletions and replacements, after each of which a table must hold what a map
 * does.
 */
final class TableHistory {
  private record Row(long id, @Nullable String tag, int day, int value) {
    String json() {
      return "{'id':%s,'tag':%s,'day':'2025-01-0%s','value':%s}"
          .formatted(id, tag == null ? "null" : "'" + tag + "'", day, value);
    }
  }

  private record Range(String condition, Predicate<Row> holds) {}

  private static final String COLUMNS = "id long, tag string, day date, value integer";
  private static final List<@Nullable String> TAGS = Arrays.asList("a", "A", "a ", "é=/", null);
  private static final List<Range> RANGES =
      List.of(
          new Range("tag = 'a'", row -> "a".equals(row.tag())),
          new Range("day >= '2025-01-02' and value < 5", row -> row.day() >= 2 && row.value() < 5),
          new Range("tag is null or tag < 'a'", row -> row.tag() == null || row.tag().equals("A")),
          new Range(
              IntStream.range(0, 40)
                  .mapToObj(n -> "(tag = 'é=/' and id = " + n + ") or ")
                  .collect(Collectors.joining("", "", "(tag is null and day = '2025-01-01')")),
              row -> "é=/".equals(row.tag()) || (row.tag() == null && row.day() == 1)),
          new Range("day(day) % 2 = 1", row -> row.day() % 2 == 1),
          new Range(
              "lower(tag) <> 'a' and id % 2 = 0",
              row -> row.tag() != null && row.tag().length() > 1 && row.id() % 2 == 0),
          new Range(
              IntStream.range(0, 1000)
                  .mapToObj(n -> "" + 3 * n)
                  .collect(Collectors.joining(", ", "id in (", ")")),
              row -> row.id() % 3 == 0));

  private TableHistory() {}

  /**
   * @param place gives the table with some options, or with none for reading
   */
  static void play(Fixture fixture, long seed, UnaryOperator<String> place) {
    Random random = new Random(seed);
    Map<Long, Row> model = new HashMap<>();
    for (Range range : RANGES) {
      List<Row> changes = rows(random);
      fixture.copy(
          input(fixture, changes),
          Fixture.mode("append", place.apply("upsertKeys: ID, deleteWhen: 'value > 7'")));
      changes.forEach(row -> model.compute(row.id(), (id, old) -> row.value() > 7 ? null : row));
      check(fixture, place, model, "an upsert");

      model.values().removeIf(range.holds());
      List<Row> fresh =
          rows(random).stream()
              .filter(range.holds())
              .filter(row -> !model.containsKey(row.id()))
              .toList();
      fixture.copy(
          input(fixture, fresh),
          Fixture.mode("overwrite", place.apply("replaceWhere: \"" + range.condition() + "\"")));
      fresh.forEach(row -> model.put(row.id(), row));
      check(fixture, place, model, range.condition());
    }
  }

  private static List<Row> rows(Random random) {
    return random
        .longs(15, 0, 30)
        .distinct()
        .mapToObj(
            id ->
                new Row(
                    id,
                    TAGS.get(random.nextInt(TAGS.size())),
                    1 + random.nextInt(3),
                    random.nextInt(10)))
        .toList();
  }

  private static String input(Fixture fixture, List<Row> rows) {
    return fixture.json(
        COLUMNS, rows.stream().map(row -> row.json() + "\n").collect(Collectors.joining()));
  }

  private static void check(
      Fixture fixture, UnaryOperator<String> place, Map<Long, Row> model, String step) {
    assertThat(fixture.lines(place.apply("")))
        .as("after %.60s", step)
        .containsExactlyInAnyOrderElementsOf(model.values().stream().map(Row::json).toList());
  }
}
