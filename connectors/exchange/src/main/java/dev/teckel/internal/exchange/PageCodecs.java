package dev.teckel.internal.exchange;

import dev.teckel.internal.files.read.parquet.Codecs;
import dev.teckel.internal.runtime.run.UnpackedLibraries;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.xerial.snappy.Snappy;

/**
 * Writes Snappy or no compression, and reads the others too. Parquet's own codecs would start
 * Hadoop, and need 30 MB more of it.
 */
final class PageCodecs implements CompressionCodecFactory {
  static {
    Snappy.getNativeLibraryVersion();
    UnpackedLibraries.remove();
  }

  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName name) {
    return new Codec(name);
  }

  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName name) {
    return new Codec(name);
  }

  @Override
  public void release() {}

  private record Codec(CompressionCodecName name)
      implements BytesInputCompressor, BytesInputDecompressor {
    @Override
    public BytesInput compress(BytesInput page) throws IOException {
      return name == CompressionCodecName.SNAPPY
          ? BytesInput.from(Snappy.compress(bytes(page)))
          : page;
    }

    @Override
    public BytesInput decompress(BytesInput page, int size) throws IOException {
      if (name == CompressionCodecName.UNCOMPRESSED || size == 0) {
        return page;
      }
      return BytesInput.from(
          name == CompressionCodecName.SNAPPY
              ? Snappy.uncompress(bytes(page))
              : Codecs.unpack(name.getParquetCompressionCodec().getValue(), bytes(page), size));
    }

    @Override
    public void decompress(ByteBuffer input, int length, ByteBuffer output, int size)
        throws IOException {
      byte[] page = new byte[length];
      input.get(page);
      output.put(bytes(decompress(BytesInput.from(page), size)));
    }

    private static byte[] bytes(BytesInput page) throws IOException {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream(Math.toIntExact(page.size()));
      page.writeAllTo(bytes);
      return bytes.toByteArray();
    }

    @Override
    public CompressionCodecName getCodecName() {
      return name;
    }

    @Override
    public void release() {}
  }
}
