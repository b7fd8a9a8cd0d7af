package dev.teckel.internal.files.read.text;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.teckel.internal.files.read.Compression;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Opens a file's unpacked bytes. Checksums are verified on the way, which DuckDB does not do. */
public final class Unpacking {
  private static final int BUFFER_BYTES = 1 << 16;

  private Unpacking() {}

  public static InputStream open(Path path, Compression compression, long offset)
      throws IOException {
    SeekableByteChannel file = Files.newByteChannel(path);
    InputStream stream = Channels.newInputStream(file);
    try {
      if (compression == Compression.NONE) {
        file.position(offset);
        return stream;
      }
      if (compression.hasConnector()) {
        throw new IOException("it is packed with " + compression);
      }
      stream = compression == Compression.GZIP ? new WholeGzip(stream, file) : Zstd.open(stream);
      stream.skipNBytes(offset);
      return stream;
    } catch (IOException failure) {
      stream.close();
      throw failure;
    }
  }

  /** In a class of its own, so that the native library is loaded only for a zstd file. */
  private static final class Zstd {
    static InputStream open(InputStream packed) throws IOException {
      return new ZstdInputStreamNoFinalizer(packed);
    }
  }

  /** The JDK's stream ends quietly at a later member whose header is damaged. */
  private static final class WholeGzip extends GZIPInputStream {
    private final SeekableByteChannel file;

    WholeGzip(InputStream packed, SeekableByteChannel file) throws IOException {
      super(packed, BUFFER_BYTES);
      this.file = file;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      int count = super.read(target, offset, length);
      if (count < 0) {
        // A whole file ends with the length of the member that was read last.
        ByteBuffer last = ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        file.position(file.size() - Integer.BYTES).read(last);
        if (last.getInt(0) != (int) inf.getBytesWritten()) {
          throw new ZipException("other bytes follow the packed data");
        }
      }
      return count;
    }
  }
}
