package dev.teckel.internal.spark.read;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF3;
import scala.collection.immutable.Map;

/**
 * Gives a Parquet file without its pages: its first word and its footer. It runs on the server's
 * driver, which is sent this class alone, so it may use only Java, Hadoop and Spark.
 */
public final class FooterFunction implements UDF3<Map<String, String>, String, Long, byte[]> {
  private static final long serialVersionUID = 1L;
  private static final int WORD = 4;
  private static final int TRAILER = 2 * WORD;

  /** PAR1, with its lowest byte first. */
  private static final int MAGIC = 0x31524150;

  /**
   * Of any other file it gives the first word and the last two, and of an empty one it reads
   * nothing.
   */
  @Override
  public byte[] call(Map<String, String> options, String address, Long size)
      throws IOException, ReflectiveOperationException {
    // The client's library has this class without its methods.
    Object state = SparkSession.active().sessionState();
    Configuration settings =
        (Configuration)
            state
                .getClass()
                .getMethod("newHadoopConfWithOptions", Map.class)
                .invoke(state, options);
    if (size == 0) {
      return new byte[0];
    }

    Path path = new Path(address);
    try (FSDataInputStream file = path.getFileSystem(settings).open(path)) {
      ByteBuffer trailer =
          ByteBuffer.allocate((int) Math.min(size, TRAILER)).order(ByteOrder.LITTLE_ENDIAN);
      file.readFully(size - trailer.capacity(), trailer.array());
      int footer = size >= TRAILER && trailer.getInt(WORD) == MAGIC ? trailer.getInt(0) : 0;
      int tail = trailer.capacity() + (footer > 0 && footer <= size - TRAILER ? footer : 0);
      int head = (int) Math.min(WORD, size - tail);

      byte[] bytes = new byte[head + tail];
      file.readFully(0, bytes, 0, head);
      file.readFully(size - tail, bytes, head, tail);
      return bytes;
    }
  }
}
