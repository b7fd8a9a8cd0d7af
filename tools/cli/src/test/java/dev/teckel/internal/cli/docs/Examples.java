package dev.teckel.internal.cli.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.cli.Call;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs the examples of a page, in order, in one folder that starts with a copy of {@code examples}.
 *
 * <ul>
 *   <li>A block marked {@code file=NAME} writes that file, and one marked {@code expect=NAME} must
 *       equal it. One marked {@code patch=NAME} is a diff of it.
 *   <li>A {@code console} block runs its {@code teckel}, {@code cat}, {@code cp} and {@code rm}
 *       lines. Each must succeed, or end as {@code status=N} says, and must print the lines under
 *       it, in which {@code …} matches anything.
 *   <li>One marked {@code needs=distribution} or {@code needs=spark} runs only through the
 *       launcher.
 * </ul>
 */
record Examples(Path folder, Teckel teckel) {
  /** One way to call the command. */
  interface Teckel {
    Call call(Map<String, String> environment, List<String> arguments) throws IOException;
  }

  private static final Pattern WORD = Pattern.compile("(?:'[^']*'|\"[^\"]*\"|[^\\s'\"])+");
  private static final Pattern QUOTED = Pattern.compile("'[^']*'|\"[^\"]*\"");

  void check(Page page, Predicate<Page.Block> wanted) throws IOException {
    copyExamples();
    for (Page.Block block : page.blocks().stream().filter(wanted).toList()) {
      if (block.attribute("file").isPresent()) {
        Path file = folder.resolve(block.attribute("file").get());
        Files.createDirectories(file.getParent());
        Files.writeString(file, block.content());
      } else if (block.attribute("patch").isPresent()) {
        patch(folder.resolve(block.attribute("patch").get()), block.content());
      } else if (block.attribute("expect").isPresent()) {
        assertThat(folder.resolve(block.attribute("expect").get()))
            .as("%s", page)
            .content(StandardCharsets.UTF_8)
            .isEqualTo(block.content());
      } else if (block.info().get(0).equals("console")) {
        for (String exchange : block.content().replace("\\\n", "").split("(?m)^(?=\\$ )", -1)) {
          check(
              page,
              exchange.lines().toList(),
              Integer.parseInt(block.attribute("status").orElse("0")));
        }
      }
    }
  }

  private static void patch(Path file, String diff) throws IOException {
    String before = diff.replaceAll("(?m)^\\+.*\\n", "").replaceAll("(?m)^.", "");
    String after = diff.replaceAll("(?m)^-.*\\n", "").replaceAll("(?m)^.", "");
    assertThat(file).content().contains(before);
    Files.writeString(file, Files.readString(file).replace(before, after));
  }

  private void check(Page page, List<String> lines, int status) throws IOException {
    Optional<Call> call = run(words(lines.get(0)));
    if (call.isEmpty()) {
      return;
    }
    String said = call.get().err() + call.get().out();
    assertThat(call.get().status()).as("%s: %s%n%s", page, lines.get(0), said).isEqualTo(status);
    for (String line : lines.subList(1, lines.size())) {
      assertThat(said)
          .as("%s: %s", page, lines.get(0))
          .containsPattern(
              Arrays.stream(line.strip().split("…", -1))
                  .map(Pattern::quote)
                  .collect(Collectors.joining(".*")));
    }
  }

  /** Other commands, such as those that install tools, are not run. */
  private Optional<Call> run(List<String> words) throws IOException {
    Map<String, String> environment = new HashMap<>();
    int program = 1;
    for (; words.get(program).contains("="); program++) {
      String[] assignment = words.get(program).split("=", 2);
      environment.put(assignment[0], assignment[1]);
    }
    List<String> arguments = words.subList(program + 1, words.size());
    return switch (words.get(program)) {
      case "teckel", "./teckel" -> Optional.of(teckel.call(environment, arguments));
      case "cat" ->
          Optional.of(new Call(0, Files.readString(folder.resolve(arguments.get(0))), ""));
      case "cp" -> {
        Path copy = folder.resolve(arguments.get(1));
        Files.createDirectories(copy.getParent());
        Files.copy(folder.resolve(arguments.get(0)), copy, StandardCopyOption.REPLACE_EXISTING);
        yield Optional.empty();
      }
      case "rm" -> {
        Files.delete(folder.resolve(arguments.get(0)));
        yield Optional.empty();
      }
      default -> Optional.empty();
    };
  }

  private static List<String> words(String line) {
    return WORD.matcher(line)
        .results()
        .map(word -> word.group())
        .takeWhile(word -> !word.equals("#"))
        .map(
            word ->
                QUOTED
                    .matcher(word)
                    .replaceAll(
                        quoted ->
                            Matcher.quoteReplacement(
                                quoted.group().substring(1, quoted.group().length() - 1))))
        .toList();
  }

  private void copyExamples() throws IOException {
    Path examples = Page.REPOSITORY.resolve("examples");
    try (Stream<Path> files = Files.exists(examples) ? Files.walk(examples) : Stream.empty()) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.resolve(Page.REPOSITORY.relativize(file)));
      }
    }
  }
}
