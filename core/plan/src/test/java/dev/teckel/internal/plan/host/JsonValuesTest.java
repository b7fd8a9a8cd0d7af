package dev.teckel.internal.plan.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JsonValuesTest {
  private final Random random = new Random(17);

  @Test
  void aPathInOneCallIsItsStepsInTurn() {
    int found = 0;
    for (int i = 0; i < 2000; i++) {
      String whole = pick("", " ") + value(3);
      int cut = random.nextInt(whole.length());
      String json =
          i % 4 == 0
              ? whole.substring(0, cut) + pick(",", "}", "") + whole.substring(cut + 1)
              : whole;
      Optional<String> inTurn =
          member(member(JsonValues.compact(json), "a"), "b")
              .filter(value -> !value.equals("null"))
              .flatMap(
                  value -> value.startsWith("\"") ? JsonValues.string(value) : Optional.of(value));

      assertThat(JsonValues.textAt(json, List.of("a", "b"))).as(json).isEqualTo(inTurn);
      found += inTurn.isPresent() ? 1 : 0;
    }
    assertThat(found).isGreaterThan(100);
  }

  private static Optional<String> member(Optional<String> json, String key) {
    return json.filter(text -> text.startsWith("{"))
        .flatMap(JsonValues::members)
        .map(members -> members.under(List.of(key)).get(0));
  }

  private String value(int depth) {
    if (depth == 0 || random.nextInt(4) == 0) {
      return pick(
          "null",
          "1.50",
          "-0",
          "1.00000000000000000001",
          "\"null\"",
          "\"\\u00e9\"",
          "[\"a\", {\"b\": 1}]");
    }
    return Stream.generate(() -> pick("\"a\": ", "\"b\":") + value(depth - 1))
        .limit(random.nextInt(4))
        .collect(Collectors.joining(", ", "{", "}"));
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
