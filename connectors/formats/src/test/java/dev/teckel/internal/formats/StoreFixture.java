package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.testkit.Relay;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * An empty bucket and an empty schema, each behind a relay, and the real command. Needs {@code
 * .ci/engines start postgres} and {@code .ci/engines start s3}.
 */
abstract class StoreFixture extends Fixture {
  private static final URI S3 =
      URI.create(System.getenv().getOrDefault("S3_ENDPOINT", "http://127.0.0.1:18333"));
  private static final String POSTGRES =
      System.getenv().getOrDefault("POSTGRES_URL", "jdbc:postgresql://127.0.0.1:15432/teckel");
  private static final int POSTGRES_PORT =
      URI.create(POSTGRES.substring("jdbc:".length())).getPort();

  /** The command, which may be that of another release. */
  static final String LAUNCHER =
      System.getProperty(
          "teckel.launcher",
          System.getProperty("teckel.repository") + "/teckel-cli/target/teckel/bin/teckel");

  private final String name = "t" + Long.toHexString(ThreadLocalRandom.current().nextLong());
  private final S3Client s3 =
      S3Client.builder()
          .endpointOverride(S3)
          .region(Region.US_EAST_1)
          .forcePathStyle(true)
          .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
          .serviceConfiguration(settings -> settings.chunkedEncodingEnabled(false))
          .credentialsProvider(
              StaticCredentialsProvider.create(AwsBasicCredentials.create("teckel", "on-loopback")))
          .build();
  private final List<Process> started = new CopyOnWriteArrayList<>();

  Relay toBucket;
  Relay toPostgres;

  @BeforeEach
  void create() throws Exception {
    s3.createBucket(request -> request.bucket(name));
    sql("CREATE SCHEMA " + name);
    toBucket = new Relay(S3.getPort());
    toPostgres = new Relay(POSTGRES_PORT);
  }

  @AfterEach
  void remove() throws Exception {
    started.forEach(Process::destroyForcibly);
    toBucket.close();
    toPostgres.close();
    try (s3) {
      s3.deleteBucket(request -> request.bucket(name));
    }
    sql("DROP SCHEMA " + name + " CASCADE");
  }

  private String url() {
    return POSTGRES + "?user=teckel&password=on-loopback&sslmode=disable&currentSchema=" + name;
  }

  void sql(String statement) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url())) {
      connection.createStatement().execute(statement);
    }
  }

  /** The fields of an input or an output in a store. */
  String in(String store, String... options) {
    String more = String.join(", ", options);
    String login =
        "endpoint: 'http://127.0.0.1:%s', region: us-east-1, fs.s3a.access.key: teckel, fs.s3a.secret.key: on-loopback"
            .formatted(toBucket.port());
    String table =
        more.contains("dbtable") || more.contains("query") ? more : "dbtable: t, " + more;
    return switch (store) {
      case "file" -> at("json", "out.json", more);
      case "folder" -> at("parquet", "out", more);
      case "delta" -> at("delta", "table", more);
      case "sqlite" -> at("jdbc", "jdbc:sqlite:out.db", table);
      case "postgres" ->
          at("jdbc", url().replace(":" + POSTGRES_PORT, ":" + toPostgres.port()), table);
      case "s3 file" -> at("json", "s3://" + name + "/out.json", login, more);
      case "s3 folder" -> at("parquet", "s3://" + name + "/out", login, more);
      case "s3 delta" -> at("delta", "s3://" + name + "/table", login, more);
      case "iceberg" ->
          at("iceberg", "jdbc:sqlite:catalog.db", "table: n.t, warehouse: lake", more);
      case "s3 iceberg" ->
          at(
              "iceberg",
              url().replace(":" + POSTGRES_PORT, ":" + toPostgres.port()),
              "table: n.t, warehouse: 's3://" + name + "/lake'",
              login,
              more);
      default -> throw new IllegalArgumentException(store);
    };
  }

  void put(String key, Path file) {
    s3.putObject(request -> request.bucket(name).key(key), file);
  }

  /** Every key of the bucket, as any program sees it. */
  List<String> keys() {
    return s3.listObjectsV2(request -> request.bucket(name)).contents().stream()
        .map(S3Object::key)
        .toList();
  }

  /** Starts the command on a pipeline. The file {@code pid} names its process. */
  Process start(String yaml) throws IOException {
    write("p.yaml", "version: \"3.0\"\n" + yaml);
    Process process =
        new ProcessBuilder("sh", "-c", "echo $$ > pid; exec sh \"$0\" run p.yaml", LAUNCHER)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("said").toFile())
            .start();
    started.add(process);
    return process;
  }

  /** Runs the command to its end, and gives what it said. */
  String command(int status, String yaml) throws Exception {
    Process process = start(yaml);
    assertThat(process.waitFor(3, TimeUnit.MINUTES)).as("it ends").isTrue();
    String said = Files.readString(folder.resolve("said"));
    assertThat(process.exitValue()).as(said).isEqualTo(status);
    return said;
  }

  /** Kills the running command where a relay sees something, which then goes no further. */
  void killAt(Relay relay, String pattern, int time) {
    relay.at(
        pattern,
        time,
        bytes -> {
          started.get(started.size() - 1).destroyForcibly().waitFor();
          return Optional.of("");
        });
  }
}
