package dev.teckel.internal.runtime.hook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.model.Hooks;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs scripts in a real shell. In them, {@code @} marks where the value stands. */
class ShellScriptTest {
  private static final String VALUE =
      "it's  \"x\" * \\n $(touch ran) `touch ran` $HOME;\nEND\ntouch ran";

  @TempDir Path folder;

  static Stream<Arguments> scripts() {
    return Stream.of(
        Arguments.of("printf %s @", "@"),
        Arguments.of("printf %s a@b@", "a@b@"),
        Arguments.of("printf %s \"<@>\" '<@>'", "<@><@>"),
        Arguments.of("printf %s \"it's @\" 'a\"@'", "it's @a\"@"),
        Arguments.of("printf %s \\' @ \"\\\"@\"", "'@\"@"),
        Arguments.of("printf %s \"$(printf %s @ '@' \"@\")@\"", "@@@@"),
        Arguments.of("printf %s \"`printf %s @`\"", "@"),
        Arguments.of("printf %s \"$( (printf %s @); printf %s @)\"", "@@"),
        Arguments.of("printf %s \"${UNSET:-@}\" ${UNSET:-@}", "@@"),
        Arguments.of("printf %s \\@ \"\\@\" \"$@\"", "\\@\\@$@"),
        Arguments.of("# don't @\nprintf %s a#'@' $((1 << 2))", "a#@4"),
        Arguments.of("cat <<END\n'@' \"@\"\nEND\nprintf %s '@'", "'@' \"@\"\n@"),
        Arguments.of("cat <<'END'\n$HOME \\ `@`\nEND\nprintf %s @", "$HOME \\ `@`\n@"),
        Arguments.of("cat <<-\"A B\"; cat <<C\n\t@\n\tA B\n@\nC", "@\n@\n"));
  }

  @ParameterizedTest
  @MethodSource("scripts")
  void aValueStaysTextInAnyQuoting(String script, String printed) throws Exception {
    assertThat(run(script, VALUE)).isEqualTo(printed.replace("@", VALUE));
    assertThat(folder.resolve("ran")).doesNotExist();
  }

  @Test
  void arithmeticTakesOnlyNumbers() throws Exception {
    assertThat(run("printf %s $(( (@ + 1) * 2 ))", "20")).isEqualTo("42");
    assertThatThrownBy(() -> script("echo $((@ + 1))", "n[$(touch ran)]"))
        .hasMessage("a value inside `$((...))` is not a whole number");
  }

  @Test
  void noScriptHoldsAValueHoweverItIsBroken() {
    Random random = new Random(1);
    List<String> tokens =
        List.of(
            "@", "'", "\"", "`", "\\", "$", "$(", "$((", "(", ")", "#", " ", "\n", "<<", "<<'E'",
            "E");
    for (int i = 0; i < 5000; i++) {
      String text =
          random.ints(12, 0, tokens.size()).mapToObj(tokens::get).collect(Collectors.joining());

      assertThat(script(text, "987654").text()).as(text).doesNotContain("987654", "\0");
    }
  }

  private static ShellScript script(String text, String value) {
    List<Hooks.Piece> pieces = new ArrayList<>();
    for (String code : text.split("@", -1)) {
      pieces.add(new Hooks.Piece(value, true));
      pieces.add(new Hooks.Piece(code, false));
    }
    return new ShellScript(pieces.subList(1, pieces.size()));
  }

  private String run(String text, String value) throws Exception {
    ShellScript script = script(text, value);
    ProcessBuilder shell =
        new ProcessBuilder("sh", "-c", script.text())
            .directory(folder.toFile())
            .redirectErrorStream(true);
    shell.environment().putAll(script.variables());
    return new String(shell.start().getInputStream().readAllBytes(), StandardCharsets.UTF_8);
  }
}
