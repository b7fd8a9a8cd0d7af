package dev.teckel.internal.files.read.text;

import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.OpeningInput;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/**
 * The file of an input's bad rows: one JSON object a line. It is replaced at once, and only by
 * another such file.
 */
public final class BadRecordsFile {
  private static final String START = "{\"file\":";

  private final OpeningInput reading;
  private final Path destination;
  private @Nullable Spool spool;

  /** The rows so far, in the scratch folder. */
  private record Spool(Path path, JsonGenerator json) {}

  /** Refuses a destination that holds anything but the bad rows of an earlier run. */
  public BadRecordsFile(OpeningInput reading, Path destination) {
    this.reading = reading;
    this.destination = destination;
    try {
      if (Files.exists(destination) && !(Files.isRegularFile(destination) && holdsBadRows())) {
        throw TeckelException.failed(
            problem("something else is there")
                .withHelp(
                    "give `badRecordsPath` the name of a new file, such as `rejected.jsonl`"));
      }
    } catch (IOException failure) {
      throw cannotWrite(failure);
    }
  }

  private boolean holdsBadRows() throws IOException {
    try (InputStream stream = Files.newInputStream(destination)) {
      String head = new String(stream.readNBytes(1 << 13), StandardCharsets.UTF_8);
      return head.isEmpty()
          || (head.startsWith(START)
              && head.contains(",\"line\":")
              && head.contains(",\"reason\":"));
    }
  }

  String display() {
    return reading.context().workspace().display(destination);
  }

  void add(BadRow row) {
    try {
      if (spool == null) {
        Path path = reading.scratchFile();
        JsonFactory factory = JsonFactory.builder().rootValueSeparator("").build();
        spool =
            new Spool(
                path,
                factory.createGenerator(ObjectWriteContext.empty(), Files.newOutputStream(path)));
      }
      spool
          .json()
          .writeStartObject()
          .writeStringProperty("file", row.file().display())
          .writeNumberProperty("line", row.line())
          .writeStringProperty("reason", row.reason())
          .writeStringProperty("text", row.text())
          .writeEndObject()
          .writeRaw('\n');
    } catch (IOException failure) {
      throw cannotWrite(failure);
    } catch (JacksonException failure) {
      throw cannotWrite(new IOException(failure.getOriginalMessage(), failure));
    }
  }

  /**
   * Replaces the destination, even with no rows, so that it never shows those of an earlier run.
   */
  void publish() {
    Path staged = destination.resolveSibling("." + reading.scratchFile().getFileName() + ".tmp");
    try {
      Files.createDirectories(Objects.requireNonNull(destination.getParent()));
      try {
        stage(staged);
        Files.move(staged, destination, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(staged);
      }
    } catch (IOException failure) {
      throw cannotWrite(failure);
    } catch (JacksonException failure) {
      throw cannotWrite(new IOException(failure.getOriginalMessage(), failure));
    }
  }

  private void stage(Path staged) throws IOException {
    if (spool == null) {
      Files.createFile(staged);
      return;
    }
    spool.json().close();
    Files.move(spool.path(), staged);
    try (FileChannel file = FileChannel.open(staged, StandardOpenOption.WRITE)) {
      file.force(true);
    }
  }

  private TeckelException cannotWrite(IOException failure) {
    return TeckelException.failed(problem(InputProblems.reason(failure)), failure);
  }

  private Diagnostic problem(String reason) {
    return InputProblems.error(
        reading.origin(),
        ErrorCode.PATH,
        "cannot keep its bad rows in `" + display() + "`: " + reason);
  }
}
