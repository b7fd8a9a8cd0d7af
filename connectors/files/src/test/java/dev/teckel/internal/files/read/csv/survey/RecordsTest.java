package dev.teckel.internal.files.read.csv.survey;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.read.Compression;
import dev.teckel.internal.files.read.Findings;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputFormat;
import dev.teckel.internal.files.read.OpeningInput;
import dev.teckel.internal.files.read.ReadContext;
import dev.teckel.internal.files.read.ReadWorkers;
import dev.teckel.internal.files.read.option.ReadOptions;
import dev.teckel.internal.files.read.text.TextFile;
import dev.teckel.internal.files.read.value.Inference;
import dev.teckel.internal.files.read.value.ValueCheck;
import dev.teckel.internal.files.read.value.ValueReader;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The quick ways through a record against the plain ones, on seeded text. */
class RecordsTest {
  private final Random random = new Random(17);
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {",", ";", "\t", "|"})
  void splittingGivesTheFieldsThatWereJoined(String separator) throws IOException {
    Supplier<String> field =
        () ->
            random.nextInt(30) == 0
                ? pick(
                    "é", "a😀", "x\"y", "a\0", "\b", "\u007f", "a\nb", separator, "w".repeat(130))
                : text(random.nextInt(9), "-:}#! +<0a");
    List<List<String>> rows =
        Stream.generate(
                () ->
                    Stream.generate(field)
                        .limit(2 + random.nextInt(1 << random.nextInt(10)))
                        .toList())
            .limit(1500)
            .toList();
    String content =
        rows.stream()
            .map(
                row ->
                    row.stream()
                        .map(
                            value ->
                                value.contains("\n") || value.equals(separator)
                                    ? '"' + value + '"'
                                    : value)
                        .collect(Collectors.joining(separator, "", pick("\n", "\r\n"))))
            .collect(Collectors.joining());

    try (Records records = records(content, separator)) {
      for (List<String> row : rows) {
        assertThat(records.next()).isTrue();
        assertThat(IntStream.range(0, records.width()).mapToObj(records::value).toList())
            .isEqualTo(row);
      }
      assertThat(records.next()).isFalse();
    }
  }

  @Test
  void aKnownLayoutHidesNoFact() throws IOException {
    List<ValueCheck> kinds =
        List.of(
            new Inference(false, Optional.empty(), Optional.empty()),
            new Inference(true, Optional.empty(), Optional.empty()),
            ValueReader.of(SimpleType.INTEGER).check(false),
            ValueReader.of(SimpleType.BYTE).check(false),
            ValueReader.of(new DecimalType(6, 2)).check(false),
            ValueReader.of(SimpleType.FLOAT).check(false));
    int width = 2000;
    ValueCheck[] checks =
        IntStream.range(0, width)
            .mapToObj(i -> kinds.get(i % kinds.size()))
            .toArray(ValueCheck[]::new);
    List<String> layouts =
        Stream.generate(
                () ->
                    random.nextInt(5) == 0
                        ? pick(
                            "true",
                            "NA",
                            "#e##",
                            "#.#.####",
                            "########",
                            "#########",
                            "2#########",
                            "###############",
                            "9007199254740###",
                            "#,###.##",
                            "-##.###,##",
                            "###,###,###",
                            "1#.2##.2##.2##",
                            "# ###,#",
                            "#\u00a0###",
                            "########.###")
                        : pick("", "", "-", "+")
                            + text(1 + random.nextInt(7), "#")
                            + pick("", ".", ",")
                            + text(random.nextInt(4), "#"))
            .limit(width)
            .toList();
    String content =
        Stream.generate(() -> layouts.stream().map(this::filled).collect(Collectors.joining(";")))
            .limit(12)
            .collect(Collectors.joining("\n"));
    long[] quick = new long[width];
    long[] plain = new long[width];
    ColumnFacts facts = new ColumnFacts(checks, quick);

    try (Records record = records(content, ";")) {
      while (record.next()) {
        record.check(facts);
        for (int i = 0; i < width; i++) {
          if (!record.isNull(i) && !Inference.isSettled(plain[i])) {
            plain[i] = checks[i].check(record.bytes(), record.from(i), record.to(i), plain[i]);
          }
        }
        assertThat(quick).isEqualTo(plain);
      }
    }
    assertThat(LongStream.of(plain).distinct()).hasSizeGreaterThan(20);
  }

  /** A digit for each {@code #}, and now and then something near one. */
  private String filled(String layout) {
    return layout
        .chars()
        .mapToObj(
            c ->
                c != '#'
                    ? Character.toString(c)
                    : random.nextInt(60) == 0
                        ? pick("/", ":", " ", "\0", "", "ù")
                        : text(1, "01234567899"))
        .collect(Collectors.joining());
  }

  private String text(int length, String characters) {
    return random
        .ints(length, 0, characters.length())
        .mapToObj(i -> characters.substring(i, i + 1))
        .collect(Collectors.joining());
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private Records records(String content, String separator) throws IOException {
    Path path = Files.writeString(folder.resolve("t.csv"), content);
    Origin origin = new Origin("t", Span.NONE);
    ReadOptions options =
        ReadOptions.of(new InputSource(origin, "csv", "t.csv", Map.of()), InputFormat.CSV);
    ReadContext context =
        new ReadContext(
            new Workspace(folder, List.of()), () -> folder, 1, 1, true, () -> false, said -> {});
    OpeningInput reading =
        new OpeningInput(
            origin,
            options,
            context,
            List.of(),
            Set.of(),
            false,
            new ReadWorkers(1),
            new Findings(),
            Optional.empty());
    InputFile source = new InputFile(path, "t.csv", Files.size(path), List.of());
    return new Records(
        new TextFile(reading, source, path, Compression.NONE, source.size(), 0),
        CsvDialect.of(separator, options.csv()),
        0);
  }
}
