package dev.teckel.spi;

import dev.teckel.model.type.DataType;
import dev.teckel.model.type.Rows;
import dev.teckel.model.type.StructType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** The rows of an output, which the engine writes to files on demand. */
public interface OutputRows {
  /** A column of the rows, under another name and cast to a type. */
  record Column(String source, String name, DataType type) {
    /** A column that the rows lack. Its source is empty. */
    public static Column ofNulls(String name, DataType type) {
      return new Column("", name, type);
    }
  }

  /** The columns as they are written, so with strings in the place of intervals. */
  StructType schema();

  /** The same rows with only these columns. */
  OutputRows select(List<Column> columns);

  /**
   * The same rows with one more column, which replaces any of that name.
   *
   * @param expression as a document would give it
   */
  OutputRows with(String name, String expression);

  /** The same rows, once it is certain that these columns hold no NULL and tell them all apart. */
  OutputRows keyedBy(List<String> keys);

  /**
   * Reads the text of an option as a condition on these columns, and computes no row yet.
   *
   * @param option its name, for messages
   */
  RowFilter filter(String option, String condition);

  /** Each different row once. */
  OutputRows distinct();

  /** Other rows for the same engine, such as those that the destination holds. */
  OutputRows read(TableSource source);

  /**
   * The rows of a source whose keys are those of one of these rows, or of none.
   *
   * @param keys columns that both have
   * @param found whether to give the rows that have a partner here, or else those that have none
   */
  OutputRows lookUp(TableSource source, List<String> keys, boolean found);

  /** Computes the first rows, which are held in memory. */
  Rows first(int most);

  /** Computes whether there is no row. */
  default boolean isEmpty() {
    return first(1).values().isEmpty();
  }

  /**
   * Writes as an output with this format, path and options would, and gives the number of rows if
   * the engine counts them.
   *
   * @param format {@code parquet}, {@code csv} or {@code json}
   * @param path at which nothing exists; one file if it has the format's extension, else a folder
   */
  OptionalLong write(String format, Path path, Map<String, String> options);
}
