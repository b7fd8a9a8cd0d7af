package dev.teckel.internal.io.read.parquet;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a Parquet file says of a column's bytes, where the readers of some engines do not. */
public enum Annotation {
  NONE(-1, -1),
  ENUM(4, 4),
  JSON(19, 12),
  UUID(-1, 14),
  INTERVAL(21, -1),
  VARIANT(-1, 16),
  /** An instant, as Spark and Hive store it. */
  INT96(-1, -1);

  // The numbers of the fields, in parquet.thrift.
  private static final int SCHEMA = 2;
  private static final int PHYSICAL_TYPE = 1;
  private static final int CONVERTED_TYPE = 6;
  private static final int LOGICAL_TYPE = 10;

  private static final long PHYSICAL_INT96 = 3;

  /** The footer's length and the magic word. */
  private static final int TRAILER = 8;

  private final long converted;
  private final int logical;

  Annotation(long converted, int logical) {
    this.converted = converted;
    this.logical = logical;
  }

  /**
   * That of each leaf of the schema in order, and of each group that has one. It is empty for a
   * file that cannot be read, which is for the engine to report.
   */
  public static List<Annotation> in(Path file) {
    try (RandomAccessFile bytes = new RandomAccessFile(file.toFile(), "r")) {
      long end = bytes.length() - TRAILER;
      bytes.seek(end);
      bytes.seek(end - Integer.reverseBytes(bytes.readInt()));
      Thrift footer =
          new Thrift(
              new DataInputStream(
                  new BufferedInputStream(Channels.newInputStream(bytes.getChannel()))));
      List<Annotation> found = new ArrayList<>();
      if (footer.struct(SCHEMA).get(SCHEMA) instanceof List<?> elements) {
        for (Object element : elements) {
          if (element instanceof Map<?, ?> fields
              && (fields.containsKey(PHYSICAL_TYPE) || of(fields) != NONE)) {
            found.add(of(fields));
          }
        }
      }
      return found;
    } catch (IOException unreadable) {
      return List.of();
    }
  }

  private static Annotation of(Map<?, ?> element) {
    if (Long.valueOf(PHYSICAL_INT96).equals(element.get(PHYSICAL_TYPE))) {
      return INT96;
    }
    return Stream.of(values())
        .filter(
            each ->
                (element.get(CONVERTED_TYPE) instanceof Long number && number == each.converted)
                    || (element.get(LOGICAL_TYPE) instanceof Map<?, ?> union
                        && union.containsKey(each.logical)))
        .findFirst()
        .orElse(NONE);
  }
}
