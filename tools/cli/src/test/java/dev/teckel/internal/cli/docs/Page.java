package dev.teckel.internal.cli.docs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The fenced blocks of a Markdown file. */
record Page(Path file, String text) {
  static final Path REPOSITORY = Path.of(System.getProperty("teckel.repository"));

  private static final Pattern FENCE =
      Pattern.compile("^( *)```(.*)\n((?s:.*?))^ *```$", Pattern.MULTILINE);

  /** A block, with the words of its info string. */
  record Block(List<String> info, String content) {
    Optional<String> attribute(String name) {
      return info.stream()
          .filter(word -> word.startsWith(name + "="))
          .map(word -> word.substring(name.length() + 1))
          .findFirst();
    }
  }

  /** The README, the guide for contributors and the pages of the manual. */
  static List<Page> all() throws IOException {
    List<Page> pages = new ArrayList<>();
    try (Stream<Path> docs = Files.list(REPOSITORY.resolve("docs"))) {
      for (Path file :
          Stream.concat(
                  Stream.of(REPOSITORY.resolve("README.md"), REPOSITORY.resolve("CONTRIBUTING.md")),
                  docs.sorted())
              .toList()) {
        if (file.toString().endsWith(".md") && Files.exists(file)) {
          pages.add(new Page(file, Files.readString(file)));
        }
      }
    }
    return pages;
  }

  List<Block> blocks() {
    return FENCE
        .matcher(text)
        .results()
        .map(
            fence ->
                new Block(
                    List.of(fence.group(2).split(" ", -1)),
                    fence.group(3).replaceAll("(?m)^" + fence.group(1), "")))
        .toList();
  }

  @Override
  public String toString() {
    return REPOSITORY.relativize(file).toString();
  }
}
