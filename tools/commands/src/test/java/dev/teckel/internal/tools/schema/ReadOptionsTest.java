package dev.teckel.internal.tools.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.files.read.InputFormat;
import dev.teckel.internal.files.read.option.ReadOptions;
import dev.teckel.internal.runtime.json.JsonTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the JSON Schema and the table of docs/reading.md to the options that the readers have. */
class ReadOptionsTest {
  private static final List<String> WITHOUT_EFFECT =
      List.of("multiLine", "mergeSchema", "recursiveFileLookup", "rootTag");

  private static List<String> declared(InputFormat format) {
    return ReadOptions.names(format).stream()
        .filter(name -> !WITHOUT_EFFECT.contains(name))
        .filter(name -> format != InputFormat.PARQUET || !name.equals("compression"))
        .toList();
  }

  @ParameterizedTest
  @EnumSource(names = {"CSV", "JSON", "PARQUET"})
  void theDocsListThoseOfEachFormat(InputFormat format) throws IOException {
    String page =
        Files.readString(Path.of(System.getProperty("teckel.repository"), "docs/reading.md"));
    Stream<String> listed =
        page.substring(page.indexOf("## Options"), page.indexOf("## Paths"))
            .lines()
            .filter(line -> line.startsWith("| `"))
            .map(line -> line.split("\\|", -1))
            .filter(cells -> cells[2].contains("all") || cells[2].contains(format.toString()))
            .flatMap(cells -> Pattern.compile("`(\\w+)`").matcher(cells[1]).results())
            .map(name -> name.group(1));

    assertThat(listed).containsExactlyInAnyOrderElementsOf(declared(format));
  }

  @ParameterizedTest
  @EnumSource(names = {"EXCEL", "XML"})
  void aFormatWithAPageListsItsOwnThere(InputFormat format) throws IOException {
    Path docs = Path.of(System.getProperty("teckel.repository"), "docs");
    String page = Files.readString(docs.resolve(format.name().toLowerCase(Locale.ROOT) + ".md"));
    List<String> own = new ArrayList<>(declared(format));
    own.removeAll(declared(InputFormat.CSV));
    assertThat(own).isNotEmpty().allMatch(name -> page.contains("| `" + name + "` |"));
  }

  @Test
  void theSchemaOffersThemAll() {
    Object part = JsonTree.read(DocumentSchema.json());
    for (String key : List.of("definitions", "readOptions", "properties")) {
      part = ((Map<?, ?>) part).get(key);
    }

    assertThat(((Map<?, ?>) part).keySet())
        .isEqualTo(
            Stream.of(InputFormat.values())
                .flatMap(format -> declared(format).stream())
                .collect(Collectors.toSet()));
  }
}
