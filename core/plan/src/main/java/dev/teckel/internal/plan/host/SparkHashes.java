package dev.teckel.internal.plan.host;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import net.jpountz.xxhash.XXHash64;
import net.jpountz.xxhash.XXHashFactory;
import org.jspecify.annotations.Nullable;

/** Spark's hashes of a row: that of each value is the seed for the next, and NULLs are skipped. */
final class SparkHashes {
  private static final int SEED = 42;
  private static final XXHash64 XX = XXHashFactory.safeInstance().hash64();

  private SparkHashes() {}

  static long xxHash(List<@Nullable Object> values) {
    long hash = SEED;
    for (Object value : values) {
      if (value != null) {
        byte[] bytes = bytes(value);
        hash = XX.hash(bytes, 0, bytes.length, hash);
      }
    }
    return hash;
  }

  static int murmur(List<@Nullable Object> values) {
    int hash = SEED;
    for (Object value : values) {
      if (value != null) {
        hash = murmur(bytes(value), hash, true);
      }
    }
    return hash;
  }

  /** Iceberg's hash of one value is the usual Murmur3, without its sign. */
  static int ofIceberg(Object value) {
    return murmur(bytes(value), 0, false) & Integer.MAX_VALUE;
  }

  /** Unlike the Murmur3 of any library, Spark's mixes each byte of the tail as a whole word. */
  private static int murmur(byte[] bytes, int seed, boolean ofSpark) {
    ByteBuffer rest = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    int hash = seed;
    while (rest.remaining() >= (ofSpark ? 1 : Integer.BYTES)) {
      hash ^= mixed(rest.remaining() >= Integer.BYTES ? rest.getInt() : rest.get());
      hash = Integer.rotateLeft(hash, 13) * 5 + 0xe6546b64;
    }
    int tail = 0;
    for (int shift = 0; rest.hasRemaining(); shift += Byte.SIZE) {
      tail |= Byte.toUnsignedInt(rest.get()) << shift;
    }
    hash ^= mixed(tail);
    hash ^= bytes.length;
    hash = (hash ^ (hash >>> 16)) * 0x85ebca6b;
    hash = (hash ^ (hash >>> 13)) * 0xc2b2ae35;
    return hash ^ (hash >>> 16);
  }

  private static int mixed(int word) {
    return Integer.rotateLeft(word * 0xcc9e2d51, 15) * 0x1b873593;
  }

  /** Adding zero takes the sign from a negative zero. */
  private static byte[] bytes(Object value) {
    if (value instanceof Float number) {
      return bytes(Float.floatToIntBits(number + 0f));
    }
    if (value instanceof Double number) {
      return bytes(Double.doubleToLongBits(number + 0d));
    }
    if (value instanceof Integer number) {
      return ByteBuffer.allocate(Integer.BYTES)
          .order(ByteOrder.LITTLE_ENDIAN)
          .putInt(number)
          .array();
    }
    if (value instanceof Long number) {
      return ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(number).array();
    }
    if (value instanceof BigDecimal number) {
      return number.unscaledValue().toByteArray();
    }
    return value instanceof byte[] bytes
        ? bytes
        : value.toString().getBytes(StandardCharsets.UTF_8);
  }
}
