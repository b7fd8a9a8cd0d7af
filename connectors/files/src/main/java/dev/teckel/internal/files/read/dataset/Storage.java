package dev.teckel.internal.files.read.dataset;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.files.read.Compression;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * How files are laid out. Text is valid UTF-8, perhaps after a byte order mark, and every value in
 * it is plain: numbers have a decimal point, binary is Base64, a variant is a string of JSON, dates
 * and times are ISO 8601, and a timestamp without an offset is in UTC.
 */
public sealed interface Storage {
  /**
   * RFC 4180, with every row of one width. An unquoted field that is empty or {@code nullValue} is
   * NULL, and an empty line occurs only as the NULL of a file of one column. No row starts with a
   * byte order mark of its own.
   *
   * @param header whether the first line is to be skipped
   */
  record Csv(
      Compression compression,
      char separator,
      char quote,
      String lineEnd,
      boolean header,
      String nullValue)
      implements Storage {
    /** The form of a rewritten file. */
    public static final Csv CANONICAL = new Csv(Compression.NONE, ',', '"', "\n", false, "");
  }

  /** Objects whose keys are those of {@link Names#caseless}. Other keys are to be ignored. */
  record Json(Compression compression, Framing framing) implements Storage {
    /** The form of a rewritten file. */
    public static final Json CANONICAL = new Json(Compression.NONE, Framing.LINES);
  }

  /** How the objects of a JSON file are set apart. */
  enum Framing {
    LINES,
    ARRAY,
    /** One after the other, with line breaks anywhere or nowhere. */
    SEQUENCE
  }

  /**
   * Parquet, whose columns are taken by position.
   *
   * @param check is given the name of each of the dataset's columns, and the files, before a query
   *     reads it there, and fails if that would change a value
   */
  record Parquet(BiConsumer<String, Set<Path>> check, Statistics statistics) implements Storage {
    /** Files that need no check. */
    public Parquet() {
      this((column, files) -> {}, (columns, files, pages) -> Set.of());
    }
  }

  /** What is known of the statistics in Parquet files. */
  interface Statistics {
    /**
     * Those of some columns, by their stored names, whose statistics may be wrong in some files.
     *
     * @param pages whether to add those with a page of bytes whose own statistics give one value
     */
    Set<String> misleading(List<String> columns, Set<Path> files, boolean pages);
  }

  /** Whatever an engine reads by its own rules, such as a table or files that only it can see. */
  record External() implements Storage {}
}
