package dev.teckel.internal.connector;

import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.write.Codec;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Connector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A format of files that the engines lack. Each file is converted from or to Parquet, so listing,
 * partitions, modes and publishing are those of Parquet.
 */
public interface FileFormat extends Connector {
  /**
   * Writes one of an input's files to a new Parquet file.
   *
   * @param columns those to write with their rows; or nothing, for all of them without any row
   */
  void toParquet(InputSource input, InputFile file, Optional<List<String>> columns, Path parquet)
      throws IOException;

  /**
   * Writes the rows of a Parquet file that the engine wrote to a new file.
   *
   * @param schema the columns of that file, so without those of the partitions
   */
  void fromParquet(Origin origin, Path parquet, StructType schema, Codec codec, Path file)
      throws IOException;
}
