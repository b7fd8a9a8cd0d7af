package dev.teckel.internal.connector;

import dev.teckel.internal.common.Copies;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.type.StructType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A table whose rows are fetched once it is known which columns are in use. */
public interface TableInput {
  /**
   * Files for the engine to read, as it would an input of that format with those options.
   *
   * @param format {@code parquet}, {@code csv} or {@code json}
   * @param files in the order of their rows, and not checked against the roots
   */
  record Fetched(String format, Map<String, String> options, List<InputFile> files) {
    public Fetched {
      options = Copies.ordered(options);
      files = List.copyOf(files);
    }
  }

  StructType schema();

  /**
   * Gives files whose first columns are these, in this order and with the types of the schema. It
   * is called again only if a run turns out to need more columns, and then gives the same rows.
   *
   * @param columns positions in the schema, ascending, and at least one
   * @param folder empty, and in the scratch folder
   */
  Fetched fetch(List<Integer> columns, Path folder) throws IOException;

  /**
   * The engine's refusal of the files that were fetched for these columns, in terms of the table.
   */
  default Diagnostic reword(Diagnostic refusal, List<Integer> columns) {
    return refusal;
  }
}
