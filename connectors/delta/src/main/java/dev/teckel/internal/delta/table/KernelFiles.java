package dev.teckel.internal.delta.table;

import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.exchange.table.TableStore;
import dev.teckel.spi.ConnectorContext;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.PositionOutputStream;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.BufferedOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.Writer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A table's files as Kernel asks for them. Kernel's own way is Hadoop's, whose commit to a local
 * folder is not atomic between processes. Kernel knows the table by a made-up address, so that no
 * character of the real one is taken for part of a URI.
 */
public final class KernelFiles implements FileIO {
  public static final String ROOT = "delta-table:/root";

  private final ConnectorContext run;
  private final TableStore store;

  /**
   * Kernel 4.4 closes a checkpoint that failed halfway as it does a whole one. So one is held back
   * until Kernel goes on to record it in {@code _last_checkpoint}.
   */
  private final Map<String, Path> heldBack = new LinkedHashMap<>();

  private boolean mayHaveWritten;

  KernelFiles(ConnectorContext run, TableStore store) {
    this.run = run;
    this.store = store;
  }

  /** Whether a file of the log was written, or was tried and its fate is unknown. */
  public boolean mayHaveWritten() {
    return mayHaveWritten;
  }

  /** The store's name for one of Kernel's addresses. */
  public String name(String address) {
    return address.startsWith(ROOT + "/")
        ? address.substring(ROOT.length() + 1)
        : store
            .nameOf(address)
            .orElseThrow(
                () ->
                    new Unsupported(
                        "its log names a file that lies outside it, in another store",
                        Unsupported.BY_SPARK));
  }

  @Override
  public CloseableIterator<FileStatus> listFrom(String address) throws IOException {
    String first = name(address);
    int slash = first.lastIndexOf('/');
    List<TableStore.Entry> entries = store.list(first.substring(0, slash));
    if (entries.isEmpty()) {
      throw new FileNotFoundException(address);
    }
    return Utils.toCloseableIterator(
        entries.stream()
            .filter(entry -> entry.name().lastIndexOf('/') == slash)
            .filter(entry -> entry.name().compareTo(first) >= 0)
            .map(KernelFiles::status)
            .iterator());
  }

  private static FileStatus status(TableStore.Entry entry) {
    return FileStatus.of(ROOT + "/" + entry.name(), entry.size(), entry.modified());
  }

  @Override
  public FileStatus getFileStatus(String address) throws IOException {
    Path held = heldBack.get(name(address));
    try {
      return held == null
          ? status(store.find(name(address)))
          : FileStatus.of(address, Files.size(held), Files.getLastModifiedTime(held).toMillis());
    } catch (NoSuchFileException missing) {
      throw notFound(address);
    }
  }

  private Path fetch(String address) throws IOException {
    Path held = heldBack.get(name(address));
    try {
      return held != null ? held : store.fetch(name(address));
    } catch (NoSuchFileException missing) {
      throw notFound(address);
    }
  }

  private FileNotFoundException notFound(String address) {
    return new FileNotFoundException("`" + store.display(name(address)) + "` does not exist");
  }

  @Override
  public String resolvePath(String address) {
    return address;
  }

  /** A folder is made with its first file. */
  @Override
  public boolean mkdirs(String address) {
    return true;
  }

  /** Kernel would remove expired parts of the log, which is left to the table's owner. */
  @Override
  public boolean delete(String address) {
    return false;
  }

  @Override
  public Optional<String> getConf(String key) {
    return Optional.empty();
  }

  @Override
  public void copyFileAtomically(String from, String to, boolean overwrite) {
    throw new UnsupportedOperationException("only tables of a catalogue have commits to copy");
  }

  @Override
  public InputFile newInputFile(String address, long size) {
    return new InputFile() {
      @Override
      public long length() throws IOException {
        return Files.size(fetch(address));
      }

      @Override
      public String path() {
        return address;
      }

      @Override
      public SeekableInputStream newStream() throws IOException {
        return new FileInput(new RandomAccessFile(fetch(address).toFile(), "r"));
      }
    };
  }

  @Override
  public OutputFile newOutputFile(String address) {
    return new OutputFile() {
      @Override
      public String path() {
        return address;
      }

      @Override
      public PositionOutputStream create(boolean atomic) throws IOException {
        Path content = run.folder().resolve("checkpoint");
        heldBack.put(name(address), content);
        return new FileOutput(new BufferedOutputStream(Files.newOutputStream(content)));
      }

      @Override
      public void writeAtomically(CloseableIterator<String> lines, boolean overwrite)
          throws IOException {
        Path content = run.folder().resolve("log");
        try (lines;
            Writer out = Files.newBufferedWriter(content)) {
          while (lines.hasNext()) {
            out.append(lines.next()).append('\n');
          }
        }
        if (overwrite) {
          releaseCheckpoint();
          store.replace(name(address), content);
        } else {
          createOnce(name(address), content);
        }
      }
    };
  }

  private void releaseCheckpoint() throws IOException {
    for (Map.Entry<String, Path> file : heldBack.entrySet()) {
      store.create(file.getKey(), file.getValue());
    }
    heldBack.clear();
  }

  /** A request that was sent again finds the name taken by its first try, which is no conflict. */
  private void createOnce(String name, Path content) throws IOException {
    boolean before = mayHaveWritten;
    mayHaveWritten = true;
    try {
      store.create(name, content);
    } catch (FileAlreadyExistsException taken) {
      if (Files.mismatch(store.fetch(name), content) >= 0) {
        mayHaveWritten = before;
        throw taken;
      }
    }
  }

  private static final class FileInput extends SeekableInputStream {
    private final RandomAccessFile file;

    FileInput(RandomAccessFile file) {
      this.file = file;
    }

    @Override
    public long getPos() throws IOException {
      return file.getFilePointer();
    }

    @Override
    public void seek(long position) throws IOException {
      file.seek(position);
    }

    @Override
    public void readFully(byte[] bytes, int offset, int length) throws IOException {
      file.readFully(bytes, offset, length);
    }

    @Override
    public int read() throws IOException {
      return file.read();
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      return file.read(bytes, offset, length);
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }

  private static final class FileOutput extends PositionOutputStream {
    private final OutputStream out;
    private long position;

    FileOutput(OutputStream out) {
      this.out = out;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public void write(int value) throws IOException {
      out.write(value);
      position++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
      position += length;
    }

    @Override
    public void close() throws IOException {
      out.close();
    }
  }
}
