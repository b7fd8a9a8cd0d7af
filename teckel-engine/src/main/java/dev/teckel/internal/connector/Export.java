package dev.teckel.internal.connector;

import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** The rows of an output, which the engine writes to a file on demand. */
public interface Export {
  /** A column of the rows, under another name and cast to a type. */
  record Column(String source, String name, DataType type) {}

  /** The columns as they are written, so with strings in the place of intervals. */
  StructType schema();

  /** The same rows with only these columns. */
  Export select(List<Column> columns);

  /** The same rows, once it is certain that these columns hold no NULL and tell them all apart. */
  Export keyedBy(List<String> keys);

  /**
   * Writes as an output with this format, path and options would, and gives the number of rows if
   * the engine counts them.
   *
   * @param format {@code parquet}, {@code csv} or {@code json}
   * @param path at which nothing exists; one file if it has the format's extension, else a folder
   */
  OptionalLong write(String format, Path path, Map<String, String> options);

  /** A frame's columns as files hold them. */
  static StructType asWritten(StructType schema) {
    return new StructType(
        schema.fields().stream()
            .map(field -> new StructType.Field(field.name(), asWritten(field.type())))
            .toList());
  }

  private static DataType asWritten(DataType type) {
    if (type instanceof StructType struct) {
      return asWritten(struct);
    }
    if (type instanceof ArrayType array) {
      return new ArrayType(asWritten(array.element()));
    }
    if (type instanceof MapType map) {
      return new MapType(asWritten(map.key()), asWritten(map.value()));
    }
    return type.isInterval() ? SimpleType.STRING : type;
  }
}
