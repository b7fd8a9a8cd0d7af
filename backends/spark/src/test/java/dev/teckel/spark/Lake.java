package dev.teckel.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.api.JobBuilder;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** An empty folder of a bucket, which pipelines reach through a meter. */
final class Lake implements AutoCloseable {
  static final String SECRET = "on-loopback";
  private static final String BUCKET = "teckel";

  private final Runs runs;
  private final BucketMeter meter;
  private final String prefix = UUID.randomUUID() + "/";
  private final S3Client s3;

  Lake(Runs runs, BucketMeter meter, int port) {
    this.runs = runs;
    this.meter = meter;
    s3 =
        S3Client.builder()
            .httpClientBuilder(UrlConnectionHttpClient.builder())
            .endpointOverride(URI.create("http://127.0.0.1:" + port))
            .region(Region.US_EAST_1)
            .forcePathStyle(true)
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .serviceConfiguration(settings -> settings.chunkedEncodingEnabled(false))
            .credentialsProvider(
                StaticCredentialsProvider.create(AwsBasicCredentials.create("teckel", SECRET)))
            .build();
  }

  String root() {
    return "s3://" + BUCKET + "/" + prefix;
  }

  /** The fields of an input or an output. An Iceberg table is in a catalogue of this machine. */
  String at(String format, String name, String... options) {
    String root = root();
    boolean listed = format.equals("iceberg");
    return "format: %s, path: '%s', options: {%sendpoint: '%s', fs.s3a.access.key: teckel, fs.s3a.secret.key: '${KEY}', %s}"
        .formatted(
            format,
            listed ? "jdbc:sqlite:catalog.db" : root + name,
            listed ? "table: n." + name + ", warehouse: '" + root + "', " : "",
            meter.endpoint(),
            String.join(", ", options));
  }

  /** A pipeline that writes the result of a query on the input {@code t}. */
  static String pipeline(String input, String query, String... outputs) {
    return "input: [{name: t, %s}]\ntransformation: [{name: r, sql: {query: \"%s\"}}]\noutput: [{name: r, %s}]\n"
        .formatted(input, query, String.join("}, {name: r, ", outputs));
  }

  JobBuilder onDuckDb(String yaml) {
    return runs.onDuckDb(yaml).variable("KEY", SECRET);
  }

  /** No more than a megabyte of rows may pass through the client. */
  JobBuilder onSpark(String yaml) {
    return onDuckDb(yaml)
        .backend("spark")
        .backendOptions(Map.of("spark_connect_url", runs.url(), "spark_client_mb", "1"));
  }

  /** What DuckDB makes of a query on an input. */
  String rows(String input, String query) throws IOException {
    onDuckDb(pipeline(input, query, "format: json, path: rows.json, mode: overwrite"))
        .build()
        .run();
    String rows = runs.read("rows.json");
    assertThat(rows).isNotEmpty();
    return rows;
  }

  void put(String name, String text) {
    put(name, text.getBytes(StandardCharsets.UTF_8));
  }

  void put(String name, byte[] bytes) {
    s3.putObject(
        request -> request.bucket(BUCKET).key(prefix + name), RequestBody.fromBytes(bytes));
  }

  String get(String name) {
    return new String(bytes(name), StandardCharsets.UTF_8);
  }

  byte[] bytes(String name) {
    return s3.getObjectAsBytes(request -> request.bucket(BUCKET).key(prefix + name)).asByteArray();
  }

  void delete(String name) {
    s3.deleteObject(request -> request.bucket(BUCKET).key(prefix + name));
  }

  /** The objects, in order, without the markers of folders. */
  List<String> names() {
    return s3
        .listObjectsV2Paginator(request -> request.bucket(BUCKET).prefix(prefix))
        .contents()
        .stream()
        .map(S3Object::key)
        .filter(key -> !key.endsWith("/"))
        .map(key -> key.substring(prefix.length()))
        .sorted()
        .toList();
  }

  @Override
  public void close() {
    try (s3) {
      assertThat(names()).noneMatch(name -> name.contains("_teckel_staging"));
    }
  }
}
