package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.spi.ColumnBounds;
import dev.teckel.spi.Condition;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.RowFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RowFilterTest extends Fixture {
  /** Row n has the day 2025-01-0n, but the third has none. */
  private OutputRows days(Workbench<?> bench) {
    return bench.rows(
        json(
            "id long, day date",
            "{'id':1,'day':'2025-01-01'}\n{'id':2,'day':'2025-01-02'}\n{'id':3}\n"));
  }

  @Test
  void theExactFormMatchesTheSameRowsAsTheEngine() {
    String many =
        IntStream.range(2, 300)
            .mapToObj(n -> "(id = " + n + " AND day = DATE '2025-01-02')")
            .collect(Collectors.joining(" OR "));
    String listed =
        IntStream.range(1, 5000)
            .mapToObj(n -> "'" + LocalDate.of(2025, 1, 1).plusDays(n) + "'")
            .collect(Collectors.joining(", ", "day IN (", ")"));
    Map<String, List<Long>> cases =
        Map.ofEntries(
            Map.entry("day = DATE '2025-01-01'", List.of(1L)),
            Map.entry("'2025-01-01' < DAY", List.of(2L)),
            Map.entry("day <> CAST('2025-01-01' AS date)", List.of(2L)),
            Map.entry("id = CAST('3' AS long) OR id < -1", List.of(3L)),
            Map.entry("day NOT BETWEEN '2024-01-01' AND '2025-01-01'", List.of(2L)),
            Map.entry("day IS NULL OR t.id = 1", List.of(1L, 3L)),
            Map.entry("day >= date_add(DATE '2025-01-09', -7) AND id < 1 + 2", List.of(2L)),
            Map.entry("day < current_date()", List.of(1L, 2L)),
            Map.entry("false", List.of()),
            Map.entry("true", List.of(1L, 2L, 3L)),
            Map.entry(many, List.of(2L)),
            Map.entry(many + " OR (id = 3 AND day IS NULL) OR id IN (0, -1)", List.of(2L, 3L)),
            Map.entry(many + " OR id < 2", List.of(1L, 2L)),
            Map.entry(listed, List.of(2L)));
    Workbench.use(
        this,
        bench -> {
          for (Map.Entry<String, List<Long>> each : cases.entrySet()) {
            RowFilter filter = days(bench).filter("deleteWhen", each.getKey());
            assertThat(idsOf(filter.matching())).isEqualTo(each.getValue());
            assertThat(idsOf(filter.others()))
                .hasSize(3 - each.getValue().size())
                .noneMatch(each.getValue()::contains);
            Condition exact = filter.exact().orElseThrow(() -> new AssertionError(each.getKey()));
            assertThat(LongStream.of(1, 2, 3).filter(id -> holds(exact, id)))
                .containsExactlyElementsOf(each.getValue());
          }
          RowFilter computed = days(bench).filter("deleteWhen", "year(day) = 2025");
          assertThat(computed.exact()).isEmpty();
          assertThat(computed.columns()).containsExactly("day");
        });
  }

  @Test
  void refusesARowOutsideAndAConditionThatIsNone() {
    Workbench.use(
        this,
        bench -> {
          OutputRows rows = days(bench);
          assertThat(idsOf(rows.filter("replaceWhere", "id > 0").required())).hasSize(3);
          assertThat(failureOf(() -> rows.filter("replaceWhere", "day > '2020-01-01'").required()))
              .contains("has a row outside its `replaceWhere`, in which column `day` is NULL");
          assertThat(failureOf(() -> rows.filter("replaceWhere", "dya IS NULL"))).contains("`day`");
          assertThat(failureOf(() -> rows.filter("replaceWhere", "id")))
              .contains("where a condition is needed");
          assertThat(failureOf(() -> rows.filter("replaceWhere", "rand() < 0.5")))
              .contains("has a random value in its option `replaceWhere`");
        });
  }

  private static boolean holds(Condition condition, long id) {
    Optional<Object> day =
        id == 3 ? Optional.empty() : Optional.of(LocalDate.of(2025, 1, (int) id));
    return condition.mayHold(name -> ColumnBounds.of(name.equals("id") ? Optional.of(id) : day));
  }

  private List<Long> idsOf(OutputRows rows) throws IOException {
    Path file = folder.resolve(UUID.randomUUID() + ".csv");
    rows.write("csv", file, Map.of("header", "false"));
    return Files.readAllLines(file).stream()
        .map(line -> Long.valueOf(line.substring(0, 1)))
        .toList();
  }
}
