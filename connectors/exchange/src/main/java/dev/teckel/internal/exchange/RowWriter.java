package dev.teckel.internal.exchange;

import dev.teckel.model.type.StructType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.RecordConsumer;
import org.jspecify.annotations.Nullable;

/** Writes a Parquet file for an engine to read. It holds one row group in memory. */
public final class RowWriter implements RowSink {
  /** Engines read row groups in parallel, so small ones serve them as well as our memory. */
  static final int GROUP_ROWS = 122_880;

  private static final long GROUP_BYTES = 16 << 20;

  private final ParquetWriter<@Nullable Object[]> writer;

  /**
   * Makes the file, which must not exist.
   *
   * @param schema without a struct that has no fields, or two fields of one name
   */
  public RowWriter(Path file, StructType schema) throws IOException {
    this(file, schema, Map.of());
  }

  /** The same, with the notes that a map holds at the end in its footer. */
  RowWriter(Path file, StructType schema, Map<String, String> notes) throws IOException {
    writer =
        new Builder(file, new Support(schema, notes))
            .withConf(new PlainParquetConfiguration())
            .withCodecFactory(new PageCodecs())
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            // Building dictionaries takes longer than they save the one reader.
            .withDictionaryEncoding(false)
            .withRowGroupSize(GROUP_BYTES)
            .withRowGroupRowCountLimit(GROUP_ROWS)
            .withMinRowCountForPageSizeCheck(1)
            .withMaxRowCountForPageSizeCheck(1000)
            .withPageWriteChecksumEnabled(false)
            .withStatisticsEnabled(false)
            .withSizeStatisticsEnabled(false)
            .build();
  }

  /** The row may be changed afterwards, but not the byte arrays in it. */
  @Override
  public void write(@Nullable Object[] row) throws IOException {
    writer.write(row);
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }

  private static final class Builder extends ParquetWriter.Builder<@Nullable Object[], Builder> {
    private final Support support;

    Builder(Path file, Support support) {
      super(new LocalOutputFile(file));
      this.support = support;
    }

    @Override
    protected Builder self() {
      return this;
    }

    @Override
    protected Support getWriteSupport(ParquetConfiguration configuration) {
      return support;
    }

    @Override
    @SuppressWarnings("deprecation") // Abstract, although it is deprecated.
    protected Support getWriteSupport(Configuration configuration) {
      return support;
    }
  }

  private static final class Support extends WriteSupport<@Nullable Object[]> {
    private final StructType schema;
    private final Map<String, String> notes;
    private final ValueWriters.Field[] columns;
    private @Nullable RecordConsumer out;

    Support(StructType schema, Map<String, String> notes) {
      this.notes = notes;
      this.schema = schema;
      columns = new ValueWriters.Field[schema.fields().size()];
    }

    @Override
    public WriteContext init(ParquetConfiguration configuration) {
      return new WriteContext(ParquetSchemas.message(schema), Map.of());
    }

    @Override
    @SuppressWarnings("deprecation") // Abstract, although it is deprecated.
    public WriteContext init(Configuration configuration) {
      return init(new PlainParquetConfiguration());
    }

    @Override
    public FinalizedWriteContext finalizeWrite() {
      return new FinalizedWriteContext(notes);
    }

    @Override
    public void prepareForWrite(RecordConsumer consumer) {
      out = consumer;
      List<StructType.Field> fields = schema.fields();
      Arrays.setAll(
          columns,
          i ->
              new ValueWriters(consumer, fields.get(i).name())
                  .field(fields.get(i).name(), i, fields.get(i).type()));
    }

    @Override
    public void write(@Nullable Object[] row) {
      RecordConsumer consumer = Objects.requireNonNull(out);
      consumer.startMessage();
      for (int i = 0; i < columns.length; i++) {
        columns[i].write(row[i]);
      }
      consumer.endMessage();
    }
  }
}
