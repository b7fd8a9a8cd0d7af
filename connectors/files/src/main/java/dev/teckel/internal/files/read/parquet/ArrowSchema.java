package dev.teckel.internal.files.read.parquet;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/**
 * The schema that Arrow's writers leave in a footer, as a FlatBuffer in Base64. Only there does a
 * file tell a duration from a number. Fields go by their places in Message.fbs and Schema.fbs.
 */
final class ArrowSchema {
  private static final List<String> UNITS = List.of("s", "ms", "us", "ns");

  private final ByteBuffer bytes;
  private final int most;
  private final List<Optional<String>> leaves = new ArrayList<>();

  private ArrowSchema(byte[] message, int most) {
    bytes = ByteBuffer.wrap(message).order(ByteOrder.LITTLE_ENDIAN);
    this.most = most;
  }

  /**
   * For each leaf, the name of its type if that is one of time. Nothing if the text is malformed or
   * has another number of leaves, since then it tells of another file.
   */
  static Optional<List<Optional<String>>> times(String base64, int count) {
    try {
      ArrowSchema schema = new ArrowSchema(Base64.getDecoder().decode(base64), count);
      int message = schema.follow(schema.bytes.getInt(0) == -1 ? 8 : 4);
      schema.fields(schema.follow(schema.place(message, 2)), 1, 0);
      return Optional.of(schema.leaves).filter(found -> found.size() == count);
    } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
      return Optional.empty();
    }
  }

  /** Visits the fields that a table lists, and gives their number. */
  private int fields(int table, int slot, int depth) {
    if (depth > ParquetFooter.DEEPEST || leaves.size() > most) {
      throw new IllegalArgumentException("more than the file has");
    }
    if (place(table, slot) < 0) {
      return 0;
    }
    int vector = follow(place(table, slot));
    for (int i = 1; i <= bytes.getInt(vector); i++) {
      int field = follow(vector + i * Integer.BYTES);
      if (fields(field, 5, depth + 1) <= 0) {
        leaves.add(time(bytes.get(place(field, 2)), follow(place(field, 3))));
      }
    }
    return bytes.getInt(vector);
  }

  private Optional<String> time(int kind, int type) {
    return switch (kind) {
      case 8 -> Optional.of(unit(type, 1) == 0 ? "date32" : "date64[ms]");
      case 9 -> Optional.of("time[" + UNITS.get(unit(type, 1)) + "]");
      case 10 -> Optional.of("timestamp[" + UNITS.get(unit(type, 0)) + "]");
      case 18 -> Optional.of("duration[" + UNITS.get(unit(type, 1)) + "]");
      default -> Optional.empty();
    };
  }

  private int unit(int type, int otherwise) {
    return place(type, 0) < 0 ? otherwise : bytes.getShort(place(type, 0));
  }

  /** Where a table has one of its fields, or -1. */
  private int place(int table, int slot) {
    int layout = table - bytes.getInt(table);
    int entry = 4 + slot * Short.BYTES;
    int offset = entry < bytes.getChar(layout) ? bytes.getChar(layout + entry) : 0;
    return offset == 0 ? -1 : table + offset;
  }

  private int follow(int reference) {
    return reference + bytes.getInt(reference);
  }
}
