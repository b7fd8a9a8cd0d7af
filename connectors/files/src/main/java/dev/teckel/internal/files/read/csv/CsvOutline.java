package dev.teckel.internal.files.read.csv;

import dev.teckel.internal.files.read.Outlines;
import dev.teckel.internal.files.read.csv.survey.SurveyedFile;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** All that the columns and types of an input depend on in one of its files. */
record CsvOutline(String separator, List<String> names, List<Long> facts) {
  /** That of a file without a line. */
  static final String EMPTY = "";

  static CsvOutline of(SurveyedFile file) {
    List<String> names = file.layout().names();
    return new CsvOutline(
        file.layout().dialect().separator(),
        names,
        IntStream.range(0, names.size()).mapToObj(file.survey()::facts).toList());
  }

  static CsvOutline parse(String text) {
    List<String> words = Outlines.words(text);
    int width = words.size() / 2;
    return new CsvOutline(
        words.get(0),
        words.subList(1, 1 + width),
        words.stream().skip(1 + width).map(word -> Long.parseUnsignedLong(word, 16)).toList());
  }

  String text() {
    List<String> words = new ArrayList<>(List.of(separator));
    words.addAll(names);
    facts.forEach(bits -> words.add(Long.toHexString(bits)));
    return Outlines.join(words);
  }
}
