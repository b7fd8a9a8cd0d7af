package dev.teckel.internal.connector;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Connector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The writing side of a format whose one file holds several tables. */
public interface WorkbookFormat extends Connector {
  /**
   * One table.
   *
   * @param rows JSON lines, as an output without options writes them
   */
  record Sheet(Origin origin, String name, boolean header, StructType schema, Path rows) {}

  /** Writes a new file. */
  void write(List<Sheet> sheets, Path file) throws IOException;

  /** The names of a file's sheets; none if it is no workbook. */
  List<String> sheetNames(Path file);
}
