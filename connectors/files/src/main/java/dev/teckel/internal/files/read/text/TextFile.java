package dev.teckel.internal.files.read.text;

import dev.teckel.internal.files.read.Compression;
import dev.teckel.internal.files.read.Findings.Finding;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.OpeningInput;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * An input's file as UTF-8: the file itself, or a copy if it is in another encoding, or large and
 * packed. Offsets count unpacked bytes.
 *
 * @param size the bytes on disk
 * @param start the offset after a byte order mark
 */
public record TextFile(
    OpeningInput reading,
    InputFile source,
    Path path,
    Compression compression,
    long size,
    int start) {
  private static final int WINDOW_BYTES = 1 << 17;
  private static final int MARK_BYTES = 3;

  /** Settles a file's compression and encoding, and surveys it. */
  public static <T> T survey(OpeningInput reading, InputFile source, Function<TextFile, T> survey) {
    return survey(reading, source, head -> Optional.empty(), survey);
  }

  /** The same for a format whose files may name their encoding in their first bytes. */
  public static <T> T survey(
      OpeningInput reading,
      InputFile source,
      Function<String, Optional<Charset>> declared,
      Function<TextFile, T> survey) {
    TextFile raw = unpacked(reading, source);
    Signature signature = raw.signature();
    signature
        .binary()
        .ifPresent(
            binary -> {
              throw TeckelException.failed(
                  InputProblems.badFile(
                          reading.origin(),
                          source.display(),
                          "it is " + binary.kind() + ", not text")
                      .withHelp(binary.help()));
            });
    Charset encoding = raw.encoding(signature, declared.apply(signature.head()));
    return (encoding.equals(StandardCharsets.UTF_8)
            ? UnpackedCopy.of(raw).orElse(raw).after(signature)
            : raw.transcoded(encoding))
        .scan(survey);
  }

  /** A byte order mark speaks of this very file, so it overrules the option. */
  private Charset encoding(Signature signature, Optional<Charset> declared) {
    Optional<Charset> marked = signature.marked();
    if (marked.isPresent()) {
      return marked.get();
    }
    Optional<Charset> given = reading.options().text().encoding();
    if (size > 0
        && given.map(named -> named.name().matches("UTF-(16|32)")).orElseGet(signature::isWide)) {
      throw explain(
          Flaw.data(
              0,
              given.isPresent()
                  ? "it has no byte order mark"
                  : "it has zero bytes, and no byte order mark",
              "if it is text, give its encoding with the byte order, as in `encoding: UTF-16LE`"));
    }
    return given.or(() -> declared).orElse(StandardCharsets.UTF_8);
  }

  private static TextFile unpacked(OpeningInput reading, InputFile source) {
    TextFile plain =
        new TextFile(reading, source, source.path(), Compression.NONE, source.size(), 0);
    Optional<Compression> given = reading.options().text().compression();
    Compression compression = given.orElse(Compression.ofName(source.path().toString()));
    if (given.isEmpty() && compression == Compression.NONE) {
      compression = plain.signature().compression();
      if (compression != Compression.NONE) {
        plain.found(compression + " compression", "compression: " + compression);
      }
    }
    TextFile file = new TextFile(reading, source, source.path(), compression, source.size(), 0);
    return compression.hasConnector() ? file.expanded() : file;
  }

  private TextFile expanded() {
    Decompressor codec = (Decompressor) reading.connector(compression.toString());
    Path target = reading.scratchFile();
    byte[] buffer = new byte[WINDOW_BYTES];
    long bytes = 0;
    try (InputStream from = codec.open(path, reading.workers());
        ByteSink to = sink(target)) {
      for (int count = buffer.length; count > 0; bytes += count) {
        reading.checkCancelled();
        count = from.readNBytes(buffer, 0, buffer.length);
        to.write(buffer, 0, count);
        to.commit();
      }
    } catch (IOException failure) {
      throw explain(failure);
    }
    return new TextFile(reading, source, target, Compression.NONE, bytes, 0);
  }

  private Signature signature() {
    try (InputStream stream = Unpacking.open(path, compression, 0)) {
      if (size == 0 && compression != Compression.NONE) {
        throw new java.io.EOFException();
      }
      return new Signature(stream.readNBytes(Signature.LENGTH));
    } catch (IOException failure) {
      throw explain(failure);
    }
  }

  private TextFile after(Signature signature) {
    return new TextFile(
        reading, source, path, compression, size, signature.marked().isPresent() ? MARK_BYTES : 0);
  }

  private TextFile transcoded(Charset encoding) {
    Path target = reading.scratchFile();
    try (InputStream stream = Unpacking.open(path, compression, 0)) {
      boolean whole;
      try (ByteSink sink = sink(target)) {
        whole = Transcoder.copy(stream, encoding, sink, reading::checkCancelled);
      }
      TextFile copy =
          new TextFile(reading, source, target, Compression.NONE, Files.size(target), 0);
      if (!whole) {
        throw copy.explain(Flaw.notIn(copy.size, encoding));
      }
      return copy.after(copy.signature());
    } catch (IOException failure) {
      throw explain(failure);
    }
  }

  /** Fails at the line of the first bytes that are not UTF-8. */
  public void requireUtf8() {
    transcoded(StandardCharsets.UTF_8);
  }

  /** Records something that was detected in this file, and the option that would pin it. */
  public void found(String what, String option) {
    reading.findings().add(source, new Finding(what, option));
  }

  /** Runs a scan of this file, and words what ends it early. */
  public <T> T scan(Function<TextFile, T> scan) {
    try {
      return scan.apply(this);
    } catch (Flaw flaw) {
      throw explain(flaw);
    } catch (UncheckedIOException failure) {
      throw explain(Objects.requireNonNull(failure.getCause()));
    }
  }

  /** An empty window at an offset. */
  public ByteWindow window(long offset) {
    long expected = compression == Compression.NONE ? size - offset : size * 4;
    int capacity = (int) Math.min(WINDOW_BYTES, Math.max(0, expected) + 4 * ByteWindow.LOOKAHEAD);
    try {
      return new ByteWindow(
          Unpacking.open(path, compression, offset), offset, capacity, reading::checkCancelled);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Opens a new file in the scratch folder, for a copy of this one. */
  public ByteSink sink(Path target) {
    try {
      return sink(Files.newOutputStream(target, StandardOpenOption.CREATE_NEW));
    } catch (IOException failure) {
      throw reading.cannotCopy(source, failure);
    }
  }

  public ByteSink sink(OutputStream copy) {
    return new ByteSink(
        compression == Compression.NONE ? copy : bounded(copy),
        cause -> reading.cannotCopy(source, cause));
  }

  private OutputStream bounded(OutputStream copy) {
    return new FilterOutputStream(copy) {
      private long written;

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        written += length;
        reading.options().expansion().require(reading.origin(), source.display(), size, written);
        out.write(bytes, offset, length);
      }
    };
  }

  /** The line, counted from 1, of an offset. It reads the file up to there. */
  public long lineAt(long offset) {
    try (LineCounter lines = new LineCounter(this)) {
      return lines.lineAt(offset);
    }
  }

  private TeckelException explain(Flaw flaw) {
    try {
      return TeckelException.failed(
          flaw.describe(reading.origin(), source.display(), reading.line(lineAt(flaw.offset()))));
    } catch (UncheckedIOException failure) {
      return explain(Objects.requireNonNull(failure.getCause()));
    }
  }

  /** Words a failure to read the bytes. */
  public TeckelException explain(IOException failure) {
    // An interrupt closes the channel, which is no fault of the file.
    reading.checkCancelled();
    if (compression == Compression.NONE || failure instanceof FileSystemException) {
      return InputProblems.unreadable(reading.origin(), source.display(), failure);
    }
    String reason =
        failure instanceof java.io.EOFException
            ? "it is cut short"
            : "it is not a whole " + compression + " file (" + failure.getMessage() + ")";
    return TeckelException.failed(
        InputProblems.badFile(reading.origin(), source.display(), reason)
            .withHelp("fetch or pack the file again"),
        failure);
  }
}
