package example;

import dev.teckel.model.type.SimpleType;
import dev.teckel.spi.CommitRequest;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.Sink;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;

/** Writes the column {@code line} beside the destination, and commits by renaming. */
final class LinesSink implements Sink {
  private final ConnectorContext run;
  private final Path file;
  private final Path staged;
  private final Charset encoding;
  private Path rows;

  LinesSink(ConnectorContext run, Path file, Charset encoding) {
    this.run = run;
    this.file = file;
    this.encoding = encoding;
    staged = file.resolveSibling("." + UUID.randomUUID());
  }

  @Override
  public Status describe() throws IOException {
    boolean exists = Files.exists(file);
    String version = exists ? Files.getLastModifiedTime(file) + " " + Files.size(file) : "";
    return new Status(exists, version, Optional.empty());
  }

  @Override
  public OptionalLong stage(OutputRows output) throws IOException {
    rows = run.folder().resolve("rows.csv");
    return output
        .select(List.of(new OutputRows.Column("line", "line", SimpleType.STRING)))
        .write("csv", rows, Map.of("header", "false", "quoteAll", "true", "escape", "\""));
  }

  @Override
  public void prepare(CommitRequest request) throws IOException {
    Files.createDirectories(file.getParent());
    try (BufferedReader in = Files.newBufferedReader(rows);
        Writer out = Files.newBufferedWriter(staged, encoding)) {
      for (String field = in.readLine(); field != null; field = in.readLine()) {
        if (field.chars().filter(c -> c == '"').count() % 2 != 0) {
          throw new IOException("a `line` holds a line break");
        }
        out.write(field.substring(1, field.length() - 1).replace("\"\"", "\"") + "\n");
      }
    }
  }

  @Override
  public Result commit(CommitRequest request) throws IOException {
    if (request.conflictsWith(describe().version())) {
      throw new IOException("it has changed since this run read it");
    }
    Files.move(staged, file, StandardCopyOption.ATOMIC_MOVE);
    return Result.COMMITTED;
  }

  @Override
  public void abort() {
    staged.toFile().delete();
  }
}
