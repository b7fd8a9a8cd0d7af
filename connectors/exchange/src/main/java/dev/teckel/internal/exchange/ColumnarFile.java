package dev.teckel.internal.exchange;

import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Reads any Parquet file by its columns. No row is put together and no value is converted, so a
 * copy has the types of the original. It holds one row group in memory.
 */
public final class ColumnarFile {
  private final Path path;
  private final MessageType schema;
  private final Runnable checkCancelled;

  public ColumnarFile(Path path, Runnable checkCancelled) throws IOException {
    this.path = path;
    this.checkCancelled = checkCancelled;
    schema = RowReader.footer(path).getFileMetaData().getSchema();
  }

  /** The columns without children, in the order of the footer. */
  public List<ColumnDescriptor> leaves() {
    return schema.getColumns();
  }

  private MessageType only(Predicate<Type> wanted) {
    return new MessageType(schema.getName(), schema.getFields().stream().filter(wanted).toList());
  }

  private ColumnReader[] readers(
      ParquetFileReader file,
      PageReadStore pages,
      MessageType read,
      List<ColumnDescriptor> leaves) {
    checkCancelled.run();
    ColumnReadStoreImpl store =
        new ColumnReadStoreImpl(
            new FilledGroup(pages),
            new DummyRecordConverter(read).getRootConverter(),
            read,
            file.getFileMetaData().getCreatedBy());
    return leaves.stream().map(store::getColumnReader).toArray(ColumnReader[]::new);
  }

  /**
   * Gives each row's values of some leaves outside lists and maps, as they are stored: a {@code
   * Boolean}, a {@code Long}, a {@code Double} or a {@code Binary}.
   */
  public void forEachRow(List<ColumnDescriptor> leaves, Consumer<@Nullable Object[]> action)
      throws IOException {
    MessageType read =
        only(
            column -> leaves.stream().anyMatch(leaf -> leaf.getPath()[0].equals(column.getName())));
    try (ParquetFileReader file = RowReader.open(path)) {
      file.setRequestedSchema(read);
      for (PageReadStore pages = file.readNextRowGroup();
          pages != null;
          pages = file.readNextRowGroup()) {
        ColumnReader[] readers = readers(file, pages, read, leaves);
        for (long row = 0; row < pages.getRowCount(); row++) {
          @Nullable Object[] values = new Object[readers.length];
          for (int i = 0; i < values.length; i++) {
            values[i] = isDefined(readers[i]) ? value(readers[i]) : null;
            readers[i].consume();
          }
          action.accept(values);
        }
      }
    }
  }

  /** PyArrow may write a page without values, on which Parquet's reader fails. */
  private record FilledGroup(PageReadStore all) implements PageReadStore {
    @Override
    public PageReader getPageReader(ColumnDescriptor column) {
      return new FilledPages(all.getPageReader(column));
    }

    @Override
    public long getRowCount() {
      return all.getRowCount();
    }
  }

  private record FilledPages(PageReader all) implements PageReader {
    @Override
    public DictionaryPage readDictionaryPage() {
      return all.readDictionaryPage();
    }

    @Override
    public long getTotalValueCount() {
      return all.getTotalValueCount();
    }

    @Override
    public @Nullable DataPage readPage() {
      DataPage page = all.readPage();
      return page != null && page.getValueCount() == 0 ? readPage() : page;
    }
  }

  private static boolean isDefined(ColumnReader column) {
    return column.getCurrentDefinitionLevel() == column.getDescriptor().getMaxDefinitionLevel();
  }

  private static Object value(ColumnReader column) {
    return switch (column.getDescriptor().getPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> (Object) column.getBoolean();
      case INT32 -> (Object) (long) column.getInteger();
      case INT64 -> (Object) column.getLong();
      case FLOAT -> (Object) (double) column.getFloat();
      case DOUBLE -> (Object) column.getDouble();
      case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 -> column.getBinary();
    };
  }

  /** Copies the top-level columns of these names, without the rows at some positions. */
  public void copy(Set<String> names, BitSet dropped, Path target) throws IOException {
    MessageType kept = only(column -> names.contains(column.getName()));
    ParquetProperties plain =
        ParquetProperties.builder()
            .withDictionaryEncoding(false)
            .withStatisticsEnabled(false)
            .withSizeStatisticsEnabled(false)
            .withPageWriteChecksumEnabled(false)
            .build();
    try (ParquetFileReader file = RowReader.open(path);
        ParquetFileWriter out =
            new ParquetFileWriter(
                new LocalOutputFile(target),
                kept,
                ParquetFileWriter.Mode.CREATE,
                0,
                0,
                null,
                plain)) {
      file.setRequestedSchema(kept);
      out.start();
      int position = 0;
      for (PageReadStore pages = file.readNextRowGroup();
          pages != null;
          pages = file.readNextRowGroup()) {
        ColumnReader[] readers = readers(file, pages, kept, kept.getColumns());
        for (long left = pages.getRowCount(); left > 0; left -= RowWriter.GROUP_ROWS) {
          int rows = (int) Math.min(left, RowWriter.GROUP_ROWS);
          copyGroup(readers, rows, dropped.get(position, position + rows), kept, plain, out);
          position += rows;
        }
      }
      Map<String, String> notes = new HashMap<>(file.getFileMetaData().getKeyValueMetaData());
      // It lists every column of the original.
      notes.remove("ARROW:schema");
      out.end(notes);
    }
  }

  private void copyGroup(
      ColumnReader[] readers,
      int rows,
      BitSet dropped,
      MessageType kept,
      ParquetProperties plain,
      ParquetFileWriter out)
      throws IOException {
    checkCancelled.run();
    try (ColumnChunkPageWriteStore pages =
            ColumnChunkPageWriteStore.builder()
                .withCompressorProvider(
                    column -> new PageCodecs().getCompressor(CompressionCodecName.SNAPPY))
                .withSchema(kept)
                .withAllocator(HeapByteBufferAllocator.getInstance())
                .withColumnIndexTruncateLength(plain.getColumnIndexTruncateLength())
                .withPageWriteChecksumEnabled(false)
                .build();
        ColumnWriteStore store = plain.newColumnWriteStore(kept, pages)) {
      ColumnWriter[] writers =
          kept.getColumns().stream().map(store::getColumnWriter).toArray(ColumnWriter[]::new);
      for (int row = 0; row < rows; row++) {
        boolean keeps = !dropped.get(row);
        for (int i = 0; i < readers.length; i++) {
          ColumnReader column = readers[i];
          // After its last value, a reader is at the level 0 too.
          do {
            if (keeps) {
              copyValue(column, writers[i]);
            } else if (isDefined(column)) {
              column.skip();
            }
            column.consume();
          } while (column.getCurrentRepetitionLevel() != 0);
        }
        if (keeps) {
          store.endRecord();
        }
      }
      if (dropped.cardinality() < rows) {
        out.startBlock((long) rows - dropped.cardinality());
        store.flush();
        pages.flushToFileWriter(out);
        out.endBlock();
      }
    }
  }

  private static void copyValue(ColumnReader from, ColumnWriter to) {
    int repetition = from.getCurrentRepetitionLevel();
    int definition = from.getCurrentDefinitionLevel();
    if (!isDefined(from)) {
      to.writeNull(repetition, definition);
      return;
    }
    switch (from.getDescriptor().getPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> to.write(from.getBoolean(), repetition, definition);
      case INT32 -> to.write(from.getInteger(), repetition, definition);
      case INT64 -> to.write(from.getLong(), repetition, definition);
      case FLOAT -> to.write(from.getFloat(), repetition, definition);
      case DOUBLE -> to.write(from.getDouble(), repetition, definition);
      case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 ->
          to.write(from.getBinary(), repetition, definition);
    }
  }
}
