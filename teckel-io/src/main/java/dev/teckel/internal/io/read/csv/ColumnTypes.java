package dev.teckel.internal.io.read.csv;

import dev.teckel.internal.io.read.ColumnUnion;
import dev.teckel.internal.io.read.Findings.Finding;
import dev.teckel.internal.io.read.Problems;
import dev.teckel.internal.io.read.ReadOptions;
import dev.teckel.internal.io.read.Reading;
import dev.teckel.internal.io.read.TextOptions;
import dev.teckel.internal.io.read.value.Inference;
import dev.teckel.internal.io.read.value.ValueCheck;
import dev.teckel.internal.io.read.value.ValueReader;
import dev.teckel.internal.io.read.value.Verdict;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Settles how each column of a CSV input is read, from what the surveys of all its files found. */
final class ColumnTypes {
  private final Reading reading;
  private final List<String> names;
  private final int[] facts;
  private final boolean decimalComma;

  private ColumnTypes(Reading reading, List<String> names, int[] facts) {
    this.reading = reading;
    this.names = names;
    this.facts = facts;
    decimalComma =
        reading
            .options()
            .csv()
            .decimalComma()
            .orElseGet(() -> IntStream.of(facts).anyMatch(Verdict::provesDecimalComma));
  }

  /** What a survey asks of each column of a file; null where any text will do. */
  static @Nullable ValueCheck[] checks(Reading reading, Layout layout) {
    ReadOptions options = reading.options();
    @Nullable ValueCheck[] checks = new ValueCheck[layout.width()];
    Optional<Boolean> given = options.csv().decimalComma();
    boolean commas = given.orElse(!layout.dialect().separator().equals(","));
    if (options.schema().isPresent()) {
      int[] positions = new ColumnUnion(options.schema()).match(layout.names());
      for (int i = 0; i < checks.length; i++) {
        DataType type =
            positions[i] == ColumnUnion.UNUSED
                ? SimpleType.STRING
                : options.schema().get().fields().get(positions[i]).type();
        if (type != SimpleType.STRING) {
          ValueReader reader = new ValueReader(type, false, options.text().patternFor(type));
          checks[i] = commas ? reader : reader.withoutCommas();
        }
      }
    } else if (options.inferSchema().orElse(false)) {
      Arrays.fill(
          checks,
          new Inference(
              !given.orElse(false),
              commas,
              options.text().dateFormat(),
              options.text().timestampFormat()));
    }
    return checks;
  }

  /**
   * A reader for each column. What was detected, and what stays text for want of an option, is
   * reported.
   */
  static List<ValueReader> settle(Reading reading, List<String> names, int[] facts) {
    ColumnTypes types = new ColumnTypes(reading, names, facts);
    List<ValueReader> readers =
        reading.options().schema().map(types::declared).orElseGet(types::inferred);
    if (reading.options().csv().decimalComma().isEmpty()
        && readers.stream().anyMatch(ValueReader::decimalComma)) {
      reading.findings().add(new Finding("decimal commas", "decimalSeparator: \",\""));
    }
    return readers;
  }

  private List<ValueReader> declared(StructType schema) {
    boolean given = reading.options().csv().decimalComma().isPresent();
    List<ValueReader> readers = new ArrayList<>();
    for (int i = 0; i < facts.length; i++) {
      DataType type = schema.fields().get(i).type();
      boolean commas =
          decimalComma
              && type.isNumeric()
              && !type.isWhole()
              && (given || Verdict.followsDecimalComma(facts[i]));
      readers.add(new ValueReader(type, commas, reading.options().text().patternFor(type)));
    }
    return readers;
  }

  private List<ValueReader> inferred() {
    TextOptions options = reading.options().text();
    List<ValueReader> readers = new ArrayList<>();
    Map<Verdict.Doubt, List<String>> doubts = new TreeMap<>();
    Map<String, List<String>> spellings = new LinkedHashMap<>();
    for (int i = 0; i < facts.length; i++) {
      String name = names.get(i);
      Verdict verdict =
          Verdict.of(facts[i], decimalComma, options.dateFormat(), options.timestampFormat());
      readers.add(verdict.reader());
      verdict
          .doubt()
          .ifPresent(doubt -> doubts.computeIfAbsent(doubt, key -> new ArrayList<>()).add(name));
      if (verdict.reader().type() == SimpleType.DATE && options.dateFormat().isEmpty()) {
        verdict
            .reader()
            .pattern()
            .ifPresent(
                pattern ->
                    spellings
                        .computeIfAbsent(pattern.toString(), key -> new ArrayList<>())
                        .add(name));
      }
    }
    spellings.forEach(
        (pattern, columns) ->
            reading
                .findings()
                .add(
                    new Finding(
                        "dates as " + pattern + " in " + Problems.list(columns),
                        "dateFormat: \"" + pattern + "\"")));
    doubts.forEach(this::warn);
    return readers;
  }

  private void warn(Verdict.Doubt doubt, List<String> columns) {
    String start = "keeps " + Problems.list(columns) + " as text, because ";
    switch (doubt) {
      case DAY_OR_MONTH ->
          reading.warn(
              start + "no date tells day from month",
              "set `dateFormat`, such as `d/M/yyyy` or `M/d/yyyy`");
      case DATE_SPELLING ->
          reading.warn(
              start + "the spelling of the dates is not certain",
              "set `dateFormat` or `timestampFormat`, such as `d/M/yy` or `M/d/yyyy H:mm`");
      case GROUPED ->
          reading.warn(
              start + "the numbers have thousands separators, or no one type holds them all",
              "convert the text in a later step, or declare a `schema`");
      case THOUSANDS ->
          reading.warn(
              start + "the mark in the numbers may separate thousands",
              "if it marks the fraction, set `decimalSeparator`");
    }
  }
}
