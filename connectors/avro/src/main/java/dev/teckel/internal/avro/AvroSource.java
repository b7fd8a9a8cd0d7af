package dev.teckel.internal.avro;

import dev.teckel.internal.exchange.RowFormat;
import dev.teckel.internal.exchange.RowSource;
import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.model.type.StructType;
import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** The records of one file, read with the file's own schema. */
final class AvroSource implements RowSource {
  private final DataFileReader<@Nullable Object[]> file;
  private final StructType schema;
  private long left;
  private long emptyBlocks;

  private AvroSource(
      Path path,
      DataFileReader<@Nullable Object[]> file,
      Records records,
      RowFormat.Request request)
      throws IOException {
    this.file = file;
    countRecords(path, file.previousSync());
    Schema record = file.getSchema();
    if (record.getType() != Schema.Type.RECORD) {
      throw new Unsupported(
          "it holds values of the type " + record.getType().getName() + ", and not records",
          "write it anew, with each value in a record");
    }
    List<Boolean> chosen =
        request.choose(record.getFields().stream().map(Schema.Field::name).toList());
    boolean julian = file.getMeta("org.apache.spark.legacyDateTime") != null || isSpark2(file);
    List<StructType.Field> columns = new ArrayList<>();
    for (Schema.Field field : record.getFields()) {
      AvroValues.Value value =
          chosen.get(field.pos())
              ? new AvroValues(field.name(), julian, request.nanoseconds()).of(field.schema())
              : null;
      if (value != null) {
        columns.add(new StructType.Field(field.name(), value.type()));
      }
      records.fields.add(new Field(field.schema(), value));
    }
    records.width = columns.size();
    schema = new StructType(columns);
  }

  private static boolean isSpark2(DataFileReader<?> file) {
    String version = file.getMetaString("org.apache.spark.version");
    return version != null && version.startsWith("2.");
  }

  static AvroSource open(Path path, RowFormat.Request request) throws IOException {
    Records records = new Records();
    DataFileReader<@Nullable Object[]> file = new DataFileReader<>(path.toFile(), records);
    try {
      return new AvroSource(path, file, records, request);
    } catch (IOException | RuntimeException failure) {
      file.close();
      throw failure;
    }
  }

  /**
   * Avro 1.12 takes a block that is cut short, and one without records, for the end of the file. So
   * the records are counted first, from the headers of the blocks.
   */
  private void countRecords(Path path, long firstBlock) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
      BinaryDecoder in =
          DecoderFactory.get()
              .directBinaryDecoder(Channels.newInputStream(file.getChannel()), null);
      long length = file.length();
      for (long block = firstBlock; block < length; ) {
        file.seek(block);
        long records = in.readLong();
        long size = in.readLong();
        long room = length - file.getFilePointer() - DataFileConstants.SYNC_SIZE;
        if (records < 0 || size < 0 || size > room) {
          throw new EOFException();
        }
        left = Math.addExact(left, records);
        emptyBlocks += records == 0 ? 1 : 0;
        block = file.getFilePointer() + size + DataFileConstants.SYNC_SIZE;
      }
    } catch (EOFException cut) {
      throw new IOException("it ends within a block of records", cut);
    }
  }

  @Override
  public StructType schema() {
    return schema;
  }

  @Override
  public @Nullable Object @Nullable [] read() throws IOException {
    if (left == 0) {
      return null;
    }
    while (!file.hasNext()) {
      if (emptyBlocks-- == 0) {
        throw new IOException("it holds fewer records than its blocks say");
      }
    }
    left--;
    return file.next(null);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  /** A field of the records, without a value if it is skipped. */
  private record Field(Schema schema, AvroValues.@Nullable Value value) {}

  private static final class Records implements DatumReader<@Nullable Object[]> {
    private final List<Field> fields = new ArrayList<>();
    private int width;

    @Override
    public void setSchema(Schema schema) {}

    @Override
    public @Nullable Object[] read(@Nullable Object @Nullable [] reuse, Decoder in)
        throws IOException {
      @Nullable Object[] row = new Object[width];
      int column = 0;
      for (Field field : fields) {
        if (field.value() == null) {
          GenericDatumReader.skip(field.schema(), in);
        } else {
          row[column++] = field.value().reader().read(in);
        }
      }
      return row;
    }
  }
}
