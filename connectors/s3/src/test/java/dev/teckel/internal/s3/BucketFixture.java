package dev.teckel.internal.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.teckel.api.JobBuilder;
import dev.teckel.api.RunListener;
import dev.teckel.api.Teckel;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.RunResult;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * An empty bucket, and pipelines that use it. Needs {@code .ci/engines start s3}, or the address
 * that it printed as {@code S3_ENDPOINT}.
 */
abstract class BucketFixture {
  static final URI SERVER =
      URI.create(System.getenv().getOrDefault("S3_ENDPOINT", "http://127.0.0.1:18333"));

  static final S3Client S3 =
      new S3Settings(
              Optional.of(SERVER),
              Optional.of("us-east-1"),
              Optional.of(AwsBasicCredentials.create("teckel", "on-loopback")),
              true)
          .client();

  @TempDir Path folder;
  final String bucket = "test-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
  final List<String> warnings = new CopyOnWriteArrayList<>();
  String endpoint = SERVER.toString();

  @BeforeEach
  void createBucket() {
    S3.createBucket(request -> request.bucket(bucket));
  }

  @AfterEach
  void deleteBucket() {
    List<String> unfinished =
        S3.listMultipartUploads(request -> request.bucket(bucket)).uploads().stream()
            .map(upload -> upload.key())
            .toList();
    S3.deleteBucket(request -> request.bucket(bucket));
    assertThat(unfinished).as("uploads left unfinished").isEmpty();
  }

  void put(String key, String text) {
    S3.putObject(request -> request.bucket(bucket).key(key), RequestBody.fromString(text));
  }

  String get(String key) {
    return S3.getObjectAsBytes(request -> request.bucket(bucket).key(key)).asUtf8String();
  }

  List<String> keys() {
    return S3.listObjectsV2Paginator(request -> request.bucket(bucket)).contents().stream()
        .map(S3Object::key)
        .filter(key -> !key.endsWith("_teckel_journal"))
        .sorted()
        .toList();
  }

  /** A job whose document has {@code s3://B} for the bucket, and {@code LOGIN} for its options. */
  JobBuilder job(String yaml) {
    String login =
        "endpoint: \""
            + endpoint
            + "\", region: us-east-1, fs.s3a.access.key: teckel, fs.s3a.secret.key: on-loopback";
    return Teckel.job()
        .document(
            "p.yaml",
            "version: \"3.0\"\n"
                + yaml.replace("LOGIN", login).replace("://B/", "://" + bucket + "/"))
        .baseDirectory(folder)
        .listener(
            new RunListener() {
              @Override
              public void diagnostic(Diagnostic diagnostic) {
                warnings.add(diagnostic.message().replace(bucket, "B"));
              }
            });
  }

  RunResult run(String yaml) {
    return job(yaml).build().run();
  }

  /** The code and message of a failure. */
  String failure(String yaml) {
    Diagnostic error =
        catchThrowableOfType(TeckelException.class, () -> run(yaml)).diagnostics().get(0);
    return error.code().orElseThrow().code() + " " + error.message().replace(bucket, "B");
  }

  /** The start of a document whose input {@code t} has these rows of {@code id} and {@code day}. */
  String rows(String csv) throws IOException {
    Files.writeString(folder.resolve("t.csv"), csv);
    return """
        input:
          - {name: t, format: csv, path: t.csv, options: {sep: ",", schema: "id long, day string"}}
        output:
        """;
  }

  static String to(String format, String key, String mode, String options) {
    return "  - {name: t, format: FORMAT, path: \"s3://B/KEY\", mode: MODE, options: {LOGIN, MORE}}\n"
        .replace("FORMAT", format)
        .replace("KEY", key)
        .replace("MODE", mode)
        .replace("MORE", options);
  }

  static String reading(String format, String key, String options) {
    return "input: [{name: t, format: "
        + format
        + ", path: \"s3a://B/"
        + key
        + "\", options: {LOGIN, "
        + options
        + "}}]\noutput: [{name: t, format: csv, path: read.csv, mode: overwrite}]";
  }

  List<String> read(String format, String key, String options) throws IOException {
    run(reading(format, key, options));
    return Files.readAllLines(folder.resolve("read.csv")).stream()
        .map(line -> line.replace(bucket, "B"))
        .toList();
  }
}
