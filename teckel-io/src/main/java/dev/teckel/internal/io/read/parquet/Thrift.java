package dev.teckel.internal.io.read.parquet;

import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Thrift's compact protocol, as far as the schema of a Parquet file needs it. */
record Thrift(DataInputStream bytes) {
  private static final int DEEPEST = 16;
  private static final int LONG_LIST = 15;

  /** The fields of a struct by their numbers, up to and including the last that is wanted. */
  Map<Integer, Object> struct(int lastWanted) throws IOException {
    return struct(lastWanted, 0);
  }

  private Map<Integer, Object> struct(int lastWanted, int depth) throws IOException {
    Map<Integer, Object> fields = new HashMap<>();
    for (int field = 0; field != lastWanted; ) {
      int header = bytes.readUnsignedByte();
      if (header == 0) {
        break;
      }
      field = header >> 4 == 0 ? (int) signed() : field + (header >> 4);
      int kind = header & 0xF;
      fields.put(field, kind <= 2 ? kind == 1 : value(kind, depth + 1));
    }
    return fields;
  }

  private Object value(int kind, int depth) throws IOException {
    if (depth > DEEPEST) {
      throw new IOException("its footer is nested too deeply");
    }
    return switch (kind) {
      case 1, 2, 3 -> (long) bytes.readByte();
      case 4, 5, 6 -> signed();
      case 7 -> bytes.readLong();
      case 8 -> bytes.readNBytes((int) unsigned() & Integer.MAX_VALUE);
      case 9, 10 -> list(depth);
      case 12 -> struct(-1, depth);
      default -> throw new IOException("its footer holds a value of the unknown kind " + kind);
    };
  }

  private List<Object> list(int depth) throws IOException {
    int header = bytes.readUnsignedByte();
    long size = header >> 4 == LONG_LIST ? unsigned() : header >> 4;
    List<Object> items = new ArrayList<>();
    while (items.size() < size) {
      items.add(value(header & 0xF, depth + 1));
    }
    return items;
  }

  private long signed() throws IOException {
    long zigzag = unsigned();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  private long unsigned() throws IOException {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      int next = bytes.readUnsignedByte();
      value |= (long) (next & 0x7F) << shift;
      if (next < 0x80) {
        return value;
      }
    }
  }
}
