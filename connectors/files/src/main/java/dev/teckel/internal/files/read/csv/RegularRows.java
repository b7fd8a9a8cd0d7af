package dev.teckel.internal.files.read.csv;

import dev.teckel.internal.files.read.Compression;
import dev.teckel.internal.files.read.csv.survey.CsvSurvey;
import dev.teckel.internal.files.read.csv.survey.SurveyedFile;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.InputContents;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.text.FileRanges;
import dev.teckel.internal.files.read.text.TextFile;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;

/**
 * Copies a file's rows as bytes, without the titles, notes and blank lines around them. For a large
 * file whose rows any engine can read, that takes a tenth of the time of {@link CsvRewriter}.
 */
final class RegularRows {
  /** Beyond ASCII, so that it is no separator or quote. */
  private static final String NAME = "é";

  private RegularRows() {}

  /** In a file of one column, what a blank line means depends on the rest. */
  static boolean areWorthCopying(SurveyedFile table) {
    TextFile file = table.file();
    return file.compression() == Compression.NONE
        && file.size() >= file.reading().context().chunkBytes()
        && table.layout().fields() > 1;
  }

  /** The copy gets a header, lest a row's first bytes be taken for a mark of some encoding. */
  static InputContents.Part copy(SurveyedFile table, InputContents.Part rows) {
    TextFile file = table.file();
    Storage.Csv csv = (Storage.Csv) rows.storage();
    String header =
        String.join("" + csv.separator(), Collections.nCopies(table.layout().fields(), NAME));
    Path target = file.reading().scratchFile();
    try {
      Files.writeString(target, header + csv.lineEnd());
      try (FileChannel whole = FileChannel.open(file.path());
          FileChannel copy = FileChannel.open(target, StandardOpenOption.WRITE)) {
        copy.position(copy.size());
        long from = table.layout().dataStart();
        for (CsvSurvey.Range skipped : table.survey().skipped()) {
          FileRanges.append(whole, from, skipped.from(), copy, file.reading()::checkCancelled);
          from = skipped.to();
        }
        FileRanges.append(whole, from, table.survey().end(), copy, file.reading()::checkCancelled);
      }
    } catch (IOException failure) {
      throw file.reading().cannotCopy(file.source(), failure);
    }
    DataFile data = rows.data();
    int longestRow = Math.max(data.longestRow(), 2 * header.length());
    return new InputContents.Part(
        rows.source(), csv, rows.columns(), data.copy(target, data.rows(), longestRow));
  }
}
