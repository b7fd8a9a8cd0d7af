package dev.teckel.internal.files.read.parquet;

import static dev.teckel.model.type.SimpleType.TIME;
import static dev.teckel.model.type.SimpleType.VARIANT;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.Map;

/**
 * Says in a file's footer that some longs are times of day in microseconds, and some strings JSON,
 * for a writer that cannot.
 */
public final class ParquetMarks {
  private static final int NAME = 4;

  /** What follows the name in a SchemaElement: its converted type, its logical type and its end. */
  private static final Map<DataType, String> ENDINGS =
      Map.of(TIME, "2510" + "4c7c121c2c00000000" + "00", VARIANT, "2526" + "4ccc0000" + "00");

  private static final int NO_STRUCTS = 0x0C;

  private ParquetMarks() {}

  public static boolean isMarked(DataType type) {
    return ENDINGS.containsKey(type);
  }

  /** Marks the columns, and the parts of them, that have such a type in the given schema. */
  public static void add(Path path, StructType schema) throws IOException {
    Iterator<DataType> types = TypeTrees.leaves(schema).iterator();
    try (FileChannel file = FileChannel.open(path, READ, WRITE)) {
      Thrift metadata = ParquetFooter.metadata(file);
      byte[] old = metadata.bytes();
      ByteArrayOutputStream footer = new ByteArrayOutputStream();
      int copied = 0;
      for (Thrift element : metadata.structs(ParquetFooter.SCHEMA)) {
        String ending = element.has(1) ? ENDINGS.get(types.next()) : null;
        if (ending != null) {
          footer.write(old, copied, element.endOfBinary(NAME) - copied);
          footer.write(HexFormat.of().parseHex(ending));
          copied = element.end();
        }
      }
      if (metadata.has(ParquetFooter.NOTES)) {
        // Arrow's schema stands there, and would overrule the marks.
        footer.write(old, copied, metadata.start(ParquetFooter.NOTES) - copied);
        footer.write(NO_STRUCTS);
        copied =
            metadata.start(ParquetFooter.NOTES) + metadata.encoded(ParquetFooter.NOTES).length();
      }
      footer.write(old, copied, old.length - copied);
      long start = ParquetFooter.start(file, metadata);
      ParquetFooter.write(file.truncate(start).position(start), footer.toByteArray());
    }
  }
}
