package dev.teckel.internal.parser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.model.diagnostic.TeckelException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Whatever is done to a document, the parser gives a pipeline or errors that have places. */
class MutationTest {
  private static final List<String> FRAGMENTS =
      List.of(
          "",
          " ",
          "\n",
          "\t",
          ":",
          ",",
          "-",
          "#",
          "[",
          "]",
          "{",
          "}",
          "'",
          "\"",
          "`",
          "\\",
          "(",
          ")",
          "*",
          "*a",
          "&a ",
          "!",
          "!!str ",
          "|",
          ">",
          "?",
          "%",
          "~",
          "<<: ",
          "---\n",
          "${",
          "${X}",
          "${X:1}",
          "$$",
          "{{secrets.",
          "{{{{",
          "\\U",
          "\\UFFFFFFFF",
          "\uD83D",
          "🙂",
          "\0",
          "1e999",
          ".inf",
          "0x");
  private static final List<String> VALUES =
      List.of(
          "",
          "null",
          "[]",
          "{}",
          "[[]]",
          "[null]",
          "{a: 1}",
          "-1",
          "1.5",
          "true",
          "''",
          "99999999999999999999",
          ".nan",
          "${X}",
          "x y");
  private static final Pattern VALUE =
      Pattern.compile("(?<=: |\\[|, )(\\[[^\\[\\]]*]|\\{[^{}]*}|\"[^\"]*\"|[\\w.]+)");

  private final String original = Parsing.everything();
  private final Random random = new Random(20);

  private String any(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static boolean isAccepted(String yaml) {
    try {
      Parsing.parse(yaml, Map.of("token", "hush"));
      return true;
    } catch (TeckelException e) {
      assertThat(e.diagnostics())
          .as(yaml)
          .isNotEmpty()
          .allMatch(error -> error.code().isPresent() && error.span().isKnown());
      return false;
    } catch (RuntimeException e) {
      throw new AssertionError(yaml, e);
    }
  }

  @Test
  void ofCharacters() {
    long accepted =
        IntStream.range(0, 600)
            .filter(
                round -> {
                  StringBuilder yaml = new StringBuilder(original);
                  for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
                    int at = random.nextInt(yaml.length());
                    yaml.replace(at, at + random.nextInt(3), any(FRAGMENTS));
                  }
                  return isAccepted(
                      random.nextInt(10) == 0
                          ? yaml.substring(0, random.nextInt(yaml.length()))
                          : yaml.toString());
                })
            .count();
    assertThat(accepted).isBetween(1L, 599L);
  }

  @Test
  void ofValues() {
    long accepted =
        IntStream.range(0, 300)
            .filter(
                round ->
                    isAccepted(
                        VALUE
                            .matcher(original)
                            .replaceAll(
                                found ->
                                    Matcher.quoteReplacement(
                                        random.nextInt(60) == 0 ? any(VALUES) : found.group()))))
            .count();
    assertThat(accepted).isLessThan(300);
  }
}
