package dev.teckel.internal.excel;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.zip.ZipException;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/**
 * The texts that a workbook's cells name by number, each as its field. They are kept in blocks, and
 * all but the first megabytes in a file, so that memory does not grow with the workbook.
 */
final class SharedStrings implements AutoCloseable {
  private static final int BLOCK = 32;
  private static final int HELD_BYTES = 8 << 20;

  private final Supplier<Path> scratch;
  private final List<ByteBuffer> held = new ArrayList<>();
  private long heldBytes;
  private @Nullable FileChannel file;

  /** Where each block in the file starts, and then where the last ends. */
  private long[] starts = new long[2];

  private int stored;
  private int count;
  private int latest = -1;
  private ByteBuffer latestBlock = ByteBuffer.allocate(0);

  SharedStrings(Supplier<Path> scratch) {
    this.scratch = scratch;
  }

  void load(WorkbookFile book, Runnable cancellation) throws IOException, XMLStreamException {
    if (book.part("sharedStrings").isEmpty()) {
      return;
    }
    List<byte[]> fields = new ArrayList<>();
    try (XmlPart xml = book.read(book.part("sharedStrings").get())) {
      while (xml.nextWithin(0)) {
        if (xml.name().equals("si")) {
          fields.add(CellText.text(CellText.unescape(xml.richText())));
        }
        if (fields.size() == BLOCK) {
          cancellation.run();
          add(fields);
        }
      }
    }
    add(fields);
  }

  /** A block has the start of each field, the end of the last, and then the fields. */
  private void add(List<byte[]> fields) throws IOException {
    int end = (fields.size() + 1) * Integer.BYTES;
    int size = end;
    for (byte[] field : fields) {
      size += field.length;
    }
    ByteBuffer block = ByteBuffer.allocate(size).putInt(end);
    for (byte[] field : fields) {
      end += field.length;
      block.putInt(end);
    }
    fields.forEach(block::put);
    count += fields.size();
    fields.clear();
    if (heldBytes < HELD_BYTES) {
      heldBytes += size;
      held.add(block);
      return;
    }
    if (file == null) {
      file =
          FileChannel.open(
              scratch.get(),
              StandardOpenOption.CREATE_NEW,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    for (block.flip(); block.hasRemaining(); ) {
      file.write(block);
    }
    starts = stored + 2 > starts.length ? Arrays.copyOf(starts, 2 * starts.length) : starts;
    starts[stored + 1] = starts[stored] + size;
    stored++;
  }

  byte[] get(int index) throws IOException {
    if (index < 0 || index >= count) {
      throw new ZipException("a cell names text " + index + ", of " + count);
    }
    int number = index / BLOCK;
    ByteBuffer block = number < held.size() ? held.get(number) : fetch(number - held.size());
    int at = index % BLOCK * Integer.BYTES;
    int from = block.arrayOffset() + block.getInt(at);
    return Arrays.copyOfRange(
        block.array(), from, block.arrayOffset() + block.getInt(at + Integer.BYTES));
  }

  private synchronized ByteBuffer fetch(int number) throws IOException {
    if (number != latest) {
      latestBlock = ByteBuffer.allocate((int) (starts[number + 1] - starts[number]));
      while (latestBlock.hasRemaining()) {
        if (Objects.requireNonNull(file).read(latestBlock, starts[number] + latestBlock.position())
            < 0) {
          throw new EOFException();
        }
      }
      latest = number;
    }
    return latestBlock;
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
