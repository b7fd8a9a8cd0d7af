package dev.teckel.internal.duckdb.write;

import dev.teckel.backend.BackendContext;
import dev.teckel.internal.duckdb.engine.Database;
import dev.teckel.internal.files.read.text.OptionalCopies;
import dev.teckel.internal.files.write.ParallelGzip;
import dev.teckel.internal.files.write.WriteFailure;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.model.OutputSource;
import dev.teckel.model.type.StructType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes queries to files with {@code COPY}.
 *
 * <p>DuckDB 2.0's own CSV and JSON writers quote {@code #}, rename {@code K} beside {@code k}, and
 * write {@code NaN} bare. So each line is put together in SQL, at about the same speed, and copied
 * out untouched.
 */
public final class DuckDbOutputs {
  private static final Pattern REASON = Pattern.compile("(?s).*\": ([^\"\\n]+)");

  /**
   * DuckDB 2.0 gathers rows until the partitions have twice as many on average, so this makes it
   * one row group each, and not eight.
   */
  private static final long FLUSH_ROWS = 61_440;

  private static final long NEVER_FLUSH = 1L << 50;

  /** Text is about so many times as large as a packed input. */
  private static final long TEXT_GROWTH = 5;

  private final Database database;
  private final BackendContext context;

  /**
   * The rows that a write holds back.
   *
   * @param limit on their bytes, where it keeps their order
   * @param gathersAll whether partitions are written only once every row is there
   * @param inputBytes those of the run's inputs, by which the room for a plain copy is judged
   */
  public record Holding(OptionalLong limit, boolean gathersAll, long inputBytes) {
    static final Holding USUAL = new Holding(OptionalLong.empty(), false, 0);
  }

  public DuckDbOutputs(Database database, BackendContext context) {
    this.database = database;
    this.context = context;
  }

  /** Writes a query whose columns are {@code c0} to {@code cN}, and gives the number of rows. */
  public long write(String query, StructType schema, OutputSource output) throws SQLException {
    return write(query, schema, output, Holding.USUAL, new FilePieces(1));
  }

  /** The same for the next piece of an output. One with partitions has only one. */
  public long write(
      String query, StructType schema, OutputSource output, Holding holding, FilePieces pieces)
      throws SQLException {
    WriteOptions options = WriteOptions.of(output);
    Path path = Path.of(output.path());
    Copy copy = new Copy(schema, options, output.origin(), context.memory());
    try {
      if (!options.partitionBy().isEmpty()) {
        return toPartitions(copy, query, path, holding.gathersAll() ? NEVER_FLUSH : FLUSH_ROWS);
      }
      Path file = options.isFolder() ? copy.firstPart(path) : path;
      long rows = toFile(copy, query, pieces.next(file), holding, pieces);
      pieces.join(file, options.format().isText());
      return rows;
    } catch (IOException failure) {
      throw WriteFailure.of(output.origin(), output.path(), WriteFailure.reason(failure), failure);
    } catch (SQLException failure) {
      Optional<String> reason = writeFailure(failure, path);
      if (reason.isPresent()) {
        throw WriteFailure.of(output.origin(), output.path(), reason.get(), failure);
      }
      throw failure;
    }
  }

  private long toFile(Copy copy, String query, Path file, Holding holding, FilePieces pieces)
      throws IOException, SQLException {
    Path folder = Files.createDirectories(file.getParent());
    if (copy.isGzippedText()
        && OptionalCopies.haveRoom(folder, TEXT_GROWTH * holding.inputBytes())) {
      // DuckDB would pack it on one core, at half the speed of zlib.
      Path plain = Path.of(file + OptionalCopies.SUFFIX);
      try {
        long rows = database.execute(copy.toFile(query, plain, pieces, false), holding.limit());
        ParallelGzip.pack(plain, file, database.engineThreads(), database::isCancelled);
        return rows;
      } catch (SQLException failure) {
        // The inputs do not bound the text, which may still fit if it is packed as it comes.
        if (writeFailure(failure, plain).isEmpty()) {
          throw failure;
        }
      } finally {
        Files.deleteIfExists(plain);
      }
    }
    return database.execute(copy.toFile(query, file, pieces, true), holding.limit());
  }

  private long toPartitions(Copy copy, String query, Path folder, long flushRows)
      throws IOException, SQLException {
    Files.createDirectories(folder);
    long rows =
        database.writePartitions(
            copy.toPartitions(query, folder), OpenFiles.ofOneWrite(), flushRows);
    PartitionKeys.respell(folder, copy.keyTypes());
    if (rows == 0) {
      // Without a file, a reader would know nothing of the columns.
      toFile(copy, copy.noRows(), copy.firstPart(folder), Holding.USUAL, new FilePieces(1));
    }
    return rows;
  }

  /**
   * The operating system's reason, if it is this path that failed and not an input or a spill file.
   */
  private static Optional<String> writeFailure(SQLException failure, Path path) {
    // A failure on a background thread arrives inside JSON, with its quotes escaped.
    String message = String.valueOf(failure.getMessage()).replace("\\", "");
    if (!message.startsWith("IO Error") || !message.contains(path.toString().replace("\\", ""))) {
      return Optional.empty();
    }
    Matcher reason = REASON.matcher(message);
    return Optional.of(reason.lookingAt() ? reason.group(1).strip() : "the disk refused the data");
  }
}
