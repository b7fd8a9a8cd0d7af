package dev.teckel.internal.spark.write;

import dev.teckel.backend.BackendContext;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.StagingAreas;
import dev.teckel.internal.connector.StandIn;
import dev.teckel.internal.connector.StandIns;
import dev.teckel.internal.files.read.parquet.ParquetFooter;
import dev.teckel.internal.spark.session.RunSession;
import dev.teckel.internal.spark.session.S3aLogins;
import dev.teckel.internal.spark.session.ServerFiles;
import dev.teckel.model.diagnostic.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;

/**
 * Has the executors join the rows of small Parquet objects to other footers. Spark's writer of text
 * passes any bytes on, so a file is one line, which ends in Parquet's magic.
 */
public final class FooterJoins implements StandIns.Rewriter {
  private static final String MAGIC = "PAR1";

  /** The footers of one job go to the server in one message. */
  private static final int BATCH_BYTES = 16 << 20;

  private final RunSession session;
  private final S3aLogins logins;
  private final RunConnectors run;

  public FooterJoins(RunSession session, S3aLogins logins, BackendContext context) {
    this.session = session;
    this.logins = logins;
    run = RunConnectors.of(context);
  }

  @Override
  public void rewrite(Map<Path, StandIn> altered, Origin origin) throws IOException {
    List<Path> batch = new ArrayList<>();
    long bytes = 0;
    for (Iterator<Path> files = altered.keySet().iterator(); files.hasNext(); ) {
      Path file = files.next();
      batch.add(file);
      bytes += Files.size(file) - Objects.requireNonNull(altered.get(file)).body();
      if (bytes >= BATCH_BYTES || !files.hasNext()) {
        join(batch, altered, origin);
        batch.clear();
        bytes = 0;
      }
    }
  }

  private void join(List<Path> files, Map<Path, StandIn> objects, Origin origin)
      throws IOException {
    StagingAreas.Place place = run.staging().newPlace(files.get(0)).orElseThrow();
    S3aLogins.Login login = logins.of(place.bucket());
    PartsFolder parts = new PartsFolder.InBucket(run, place, login, origin, false, true);
    List<Row> footers = new ArrayList<>();
    List<String> addresses = new ArrayList<>();
    long rows = 0;
    for (Path file : files) {
      StandIn object = Objects.requireNonNull(objects.get(file));
      byte[] footer = object.footerOf(file);
      footers.add(
          RowFactory.create(
              login.encoded(object.entry().key()),
              footers.size(),
              (int) object.body(),
              Arrays.copyOf(footer, footer.length - MAGIC.length())));
      addresses.add(ServerFiles.literally(login.address(object.entry().key())));
      rows += ParquetFooter.rows(file);
    }
    session.call(
        Optional.of(origin),
        spark -> {
          Dataset<Row> ends =
              spark.createDataFrame(
                  footers, StructType.fromDDL("file STRING, number INT, body INT, footer BINARY"));
          spark
              .read()
              .format("binaryFile")
              .options(login.options())
              .option("recursiveFileLookup", true)
              .load(addresses.toArray(String[]::new))
              .selectExpr("_metadata.file_path AS file", "content")
              .join(ends.hint("broadcast"), "file")
              .selectExpr("number", "string(concat(substring(content, 1, body), footer))")
              .write()
              .options(parts.options())
              .option("compression", "none")
              .option("lineSep", MAGIC)
              .partitionBy("number")
              .text(parts.location());
          return true;
        });
    Path joined = parts.collect(rows);
    for (int number = 0; number < files.size(); number++) {
      List<Path> found = PartsFolder.parts(joined.resolve("number=" + number));
      Path file = files.get(number);
      if (found.size() != 1 || rowBytes(found.get(0)) != rowBytes(file)) {
        throw new IOException("Spark changed the bytes of a file that it gave another footer");
      }
      Files.move(found.get(0), file, StandardCopyOption.REPLACE_EXISTING);
    }
  }

  private long rowBytes(Path file) throws IOException {
    return run.standIns().behind(file).map(StandIn::body).orElse(-1L);
  }
}
