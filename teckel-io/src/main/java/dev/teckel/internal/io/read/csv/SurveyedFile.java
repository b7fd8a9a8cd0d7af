package dev.teckel.internal.io.read.csv;

import dev.teckel.internal.io.read.text.TextFile;

/** A file, with one way to read it and what that finds. */
record SurveyedFile(TextFile file, Layout layout, CsvSurvey survey) {
  boolean fits() {
    return survey.badRows() == 0;
  }
}
