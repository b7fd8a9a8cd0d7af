package dev.teckel.internal.spark.write;

import dev.teckel.internal.connector.DirectFolder;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.files.path.Credentials;
import dev.teckel.internal.files.path.DeltaLog;
import dev.teckel.internal.files.publish.Disk;
import dev.teckel.internal.files.publish.ExistingFiles;
import dev.teckel.internal.files.publish.FileTarget;
import dev.teckel.internal.files.publish.Fingerprint;
import dev.teckel.internal.files.publish.PartFiles;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.spark.session.RunSession;
import dev.teckel.internal.spark.session.ServerFiles;
import dev.teckel.internal.spark.sql.OwnTypes;
import dev.teckel.model.OutputSource;
import dev.teckel.model.type.StructType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** The parts that a folder of the server's holds before Spark adds to it. */
final class OlderParts implements DirectFolder.Contents {
  private static final Path ROOT = Path.of("/");
  private static final int HEAD_LINES = 1000;

  private final FileTarget target;
  private final RunSession session;
  private final RunConnectors run;
  private final Map<String, String> options;
  private final Map<Path, String> addresses = new HashMap<>();
  private final ExistingFiles files;

  OlderParts(
      OutputSource output,
      String location,
      RunSession session,
      ServerFiles server,
      RunConnectors run) {
    this.session = session;
    this.run = run;
    target = new FileTarget(output, WriteOptions.of(output), Credentials.removed(output.path()));
    options = ServerFiles.ofFileSystem(output.options());
    String pattern = ServerFiles.literally(location);
    int depth = ServerFiles.names(location).size();
    SortedMap<Path, Fingerprint> found = new TreeMap<>();
    for (Row part :
        server.read(
            List.of(pattern),
            options,
            output.origin(),
            all ->
                all.selectExpr("path", "length", "unix_micros(modificationTime)")
                    .collectAsList())) {
      Path name =
          Path.of(
              "/",
              ServerFiles.names(part.getString(0)).stream().skip(depth).toArray(String[]::new));
      addresses.put(name, ServerFiles.literally(part.getString(0)));
      found.put(name, new Fingerprint(part.getLong(1), part.getLong(2)));
    }
    files = new ExistingFiles(ROOT, true, found);
    target.requireKind(!found.containsKey(ROOT), found.containsKey(ROOT));
    target.requireOwn(
        files,
        server.exists(pattern + "/" + DeltaLog.FOLDER, options, Optional.of(output.origin())));
  }

  /** What the names of new parts start with, so that they are read after these. */
  String nextName() {
    return PartFiles.name(
        files.visible().stream().mapToLong(PartFiles::number).max().orElse(-1) + 1, "");
  }

  /** The {@code key=value} folders, as they are spelled. */
  Set<String> partitions() {
    return files.visible().stream()
        .flatMap(file -> StreamSupport.stream(Disk.parent(file).spliterator(), false))
        .map(Path::toString)
        .filter(folder -> folder.contains("="))
        .collect(Collectors.toSet());
  }

  @Override
  public FileTarget target() {
    return target;
  }

  @Override
  public ExistingFiles files() {
    return files;
  }

  @Override
  public Path head(Path part) throws IOException {
    ByteArrayOutputStream head = new ByteArrayOutputStream();
    for (Row line :
        read(part, "text", rows -> rows.selectExpr("binary(value)").takeAsList(HEAD_LINES))) {
      head.write(line.<byte[]>getAs(0));
      head.write('\n');
    }
    // In UTF-16, the last line feed may be half a character too many.
    int size = head.size() - head.size() % 2;
    return Files.write(run.folder().resolve("head"), Arrays.copyOf(head.toByteArray(), size));
  }

  @Override
  public StructType columns(Path part) {
    return OwnTypes.schema(
        read(part, target.options().format().toString(), Dataset::schema), target.origin());
  }

  private <T> T read(Path part, String format, Function<Dataset<Row>, T> work) {
    return session.call(
        Optional.of(target.origin()),
        spark ->
            work.apply(
                spark
                    .read()
                    .format(format)
                    .options(options)
                    .option("lineSep", "\n")
                    .option("recursiveFileLookup", true)
                    .load(addresses.get(part))));
  }
}
