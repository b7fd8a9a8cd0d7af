package dev.teckel.internal.jdbc.parquet;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;

/** Writes a structure in Thrift's compact protocol, as Parquet's headers and footer are. */
final class ThriftWriter {
  static final int I32 = 5;
  static final int BINARY = 8;
  static final int STRUCT = 12;

  private static final int TRUE = 1;
  private static final int FALSE = 2;
  private static final int I64 = 6;
  private static final int LIST = 9;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final Deque<Integer> outerFields = new ArrayDeque<>();
  private int lastField;

  ThriftWriter bool(int field, boolean value) {
    return field(field, value ? TRUE : FALSE);
  }

  ThriftWriter i32(int field, int value) {
    return field(field, I32).number(value);
  }

  ThriftWriter i64(int field, long value) {
    return field(field, I64).number(value);
  }

  ThriftWriter string(int field, String value) {
    return field(field, BINARY).text(value);
  }

  /** Starts a list. Its elements follow, each a {@link #number}, {@link #text} or {@link #open}. */
  ThriftWriter list(int field, int elementType, int size) {
    field(field, LIST);
    bytes.write(Math.min(size, 15) << 4 | elementType);
    return size < 15 ? this : unsigned(size);
  }

  ThriftWriter struct(int field) {
    return field(field, STRUCT).open();
  }

  ThriftWriter open() {
    outerFields.push(lastField);
    lastField = 0;
    return this;
  }

  ThriftWriter end() {
    bytes.write(0);
    lastField = outerFields.pop();
    return this;
  }

  ThriftWriter number(long value) {
    return unsigned((value << 1) ^ (value >> 63));
  }

  ThriftWriter text(String value) {
    byte[] encoded = value.getBytes(StandardCharsets.UTF_8);
    unsigned(encoded.length);
    bytes.writeBytes(encoded);
    return this;
  }

  ThriftWriter unsigned(long value) {
    long rest = value;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      bytes.write((int) (rest & 0x7F) | 0x80);
    }
    bytes.write((int) rest);
    return this;
  }

  /** Fields come in rising order, and never more than 15 apart. */
  private ThriftWriter field(int field, int type) {
    bytes.write((field - lastField) << 4 | type);
    lastField = field;
    return this;
  }

  byte[] toBytes() {
    return bytes.toByteArray();
  }
}
