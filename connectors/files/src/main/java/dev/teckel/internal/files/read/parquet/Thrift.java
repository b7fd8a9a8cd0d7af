package dev.teckel.internal.files.read.parquet;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A struct in Thrift's compact protocol, whose fields go by their numbers in parquet.thrift. A
 * field is decoded only when it is asked for, since most of a footer never is. Malformed bytes
 * raise an {@link IndexOutOfBoundsException} or an {@link IllegalArgumentException}.
 */
final class Thrift {
  private static final int DEEPEST = 16;
  private static final int LONG_LIST = 15;
  private static final int MOST_FIELDS = 24;
  private static final int TRUE = 1;
  private static final int FALSE = 2;
  private static final int LIST = 9;
  private static final Thrift ABSENT = new Thrift(new byte[1], 0);

  private final byte[] bytes;

  /** Where the value of each field starts, or 0. For a boolean, its header is just before. */
  private final int[] starts = new int[MOST_FIELDS];

  private final int start;
  private final int end;

  Thrift(byte[] bytes, int start) {
    this.bytes = bytes;
    this.start = start;
    Cursor cursor = new Cursor(start);
    cursor.struct(starts, 0);
    end = cursor.at;
  }

  /** The position of the struct. */
  int start() {
    return start;
  }

  /** The position of a field's value. */
  int start(int field) {
    return starts[field];
  }

  /** The position after the struct. */
  int end() {
    return end;
  }

  /** All the bytes among which it stands. */
  byte[] bytes() {
    return bytes;
  }

  int endOfBinary(int field) {
    Cursor cursor = new Cursor(starts[field]);
    int length = cursor.length();
    return cursor.at + length;
  }

  boolean has(int field) {
    return starts[field] != 0;
  }

  /** The number of the field that a union holds, or 0 if it is none that may be asked for. */
  int choice() {
    for (int field = 1; field < MOST_FIELDS; field++) {
      if (has(field)) {
        return field;
      }
    }
    return 0;
  }

  long number(int field, long otherwise) {
    return has(field) ? new Cursor(starts[field]).signed() : otherwise;
  }

  boolean flag(int field, boolean otherwise) {
    return has(field) ? (bytes[starts[field] - 1] & 0xF) == TRUE : otherwise;
  }

  byte[] binary(int field) {
    if (!has(field)) {
      return new byte[0];
    }
    Cursor cursor = new Cursor(starts[field]);
    int length = cursor.length();
    return Arrays.copyOfRange(bytes, cursor.at, cursor.at + length);
  }

  String text(int field) {
    return new String(binary(field), StandardCharsets.UTF_8);
  }

  /** An absent struct has no fields. */
  Thrift struct(int field) {
    return has(field) ? new Thrift(bytes, starts[field]) : ABSENT;
  }

  List<Thrift> structs(int field) {
    List<Thrift> items = new ArrayList<>();
    Cursor cursor = new Cursor(starts[field]);
    for (int size = has(field) ? cursor.size() : 0; items.size() < size; ) {
      Thrift item = new Thrift(bytes, cursor.at);
      items.add(item);
      cursor.at = item.end;
    }
    return items;
  }

  /** The bytes of a list, as text that is equal for equal ones. */
  String encoded(int field) {
    Cursor cursor = new Cursor(starts[field]);
    if (has(field)) {
      cursor.skip(LIST, 0);
    }
    return new String(bytes, starts[field], cursor.at - starts[field], StandardCharsets.ISO_8859_1);
  }

  List<Long> numbers(int field) {
    List<Long> items = new ArrayList<>();
    Cursor cursor = new Cursor(starts[field]);
    for (int size = has(field) ? cursor.size() : 0; items.size() < size; ) {
      items.add(cursor.signed());
    }
    return items;
  }

  private final class Cursor {
    private static final int[] UNNOTED = {};
    private int at;

    Cursor(int at) {
      this.at = at;
    }

    void struct(int[] noted, int depth) {
      int field = 0;
      for (int header = bytes[at++] & 0xFF; header != 0; header = bytes[at++] & 0xFF) {
        field = header >> 4 == 0 ? (int) signed() : field + (header >> 4);
        if (field > 0 && field < noted.length) {
          noted[field] = at;
        }
        if ((header & 0xF) > FALSE) {
          skip(header & 0xF, depth + 1);
        }
      }
    }

    private void skip(int kind, int depth) {
      if (depth > DEEPEST) {
        throw new IllegalArgumentException("its metadata is nested too deeply");
      }
      switch (kind) {
        case 1, 2, 3 -> at++;
        case 4, 5, 6 -> unsigned();
        case 7 -> at += Double.BYTES;
        case 8 -> {
          int length = length();
          at += length;
        }
        case 9, 10 -> {
          int items = bytes[at] & 0xF;
          for (int left = size(); left > 0; left--) {
            skip(items, depth + 1);
          }
        }
        case 12 -> struct(UNNOTED, depth);
        default -> throw new IllegalArgumentException("its metadata has the unknown kind " + kind);
      }
    }

    /** Of a list. */
    int size() {
      int size = (bytes[at++] & 0xFF) >> 4;
      return size == LONG_LIST ? length() : size;
    }

    int length() {
      long length = unsigned();
      if (length < 0 || length > bytes.length - at) {
        throw new IndexOutOfBoundsException("its metadata is cut short");
      }
      return (int) length;
    }

    long signed() {
      long zigzag = unsigned();
      return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    private long unsigned() {
      long value = 0;
      for (int shift = 0; ; shift += 7) {
        byte next = bytes[at++];
        value |= (long) (next & 0x7F) << shift;
        if (next >= 0) {
          return value;
        }
      }
    }
  }
}
