package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.testkit.Relay;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Needs the address that {@code .ci/engines start s3} prints, as {@code S3_ENDPOINT}. */
class BucketIT extends Fixture {
  private static final URI SERVER =
      URI.create(Objects.requireNonNull(System.getenv("S3_ENDPOINT"), "S3_ENDPOINT is not set"));

  private final S3Client s3 =
      S3Client.builder()
          .endpointOverride(SERVER)
          .region(Region.US_EAST_1)
          .forcePathStyle(true)
          .credentialsProvider(
              StaticCredentialsProvider.create(AwsBasicCredentials.create("teckel", "on-loopback")))
          .build();

  private final String bucket = "test-" + UUID.randomUUID();
  private String endpoint = SERVER.toString();

  @BeforeEach
  void createBucket() {
    s3.createBucket(request -> request.bucket(bucket));
  }

  @AfterEach
  void deleteBucket() {
    try (s3) {
      s3.deleteBucket(request -> request.bucket(bucket));
    }
  }

  private String remote(String format, String key, String... options) {
    String login =
        "endpoint: '"
            + endpoint
            + "', region: us-east-1, fs.s3a.access.key: teckel, fs.s3a.secret.key: on-loopback";
    return at(format, "s3://" + bucket + "/" + key, login, String.join(", ", options));
  }

  private List<String> keys() {
    return s3.listObjectsV2(request -> request.bucket(bucket)).contents().stream()
        .map(S3Object::key)
        .toList();
  }

  @Test
  void everyFormatComesBack() {
    for (String format : List.of("delta", "avro", "orc")) {
      copy(json(TYPES, ROWS), remote(format, "a b/" + format));
      assertThat(rows(remote(format, "a b/" + format))).as(format).isEqualTo(ROWS);
    }
    assertThat(warnings).isEmpty();
  }

  @Test
  void aTableKeepsItsVersionsAndItsNeighbours() {
    String table = remote("delta", "t", "partitionBy: k");
    copy(ids(9), remote("csv", "t2/other.csv"));
    copy(ids(1), table, "id", "'a/b' as k");
    assertThat(failureOf(() -> copy(ids(2), table))).startsWith("E-IO-002");
    copy(remote("delta", "t/"), mode("overwrite", table), "id + 1 as id", "k");
    assertThat(lines(remote("delta", "t"))).containsExactly("{'id':2,'k':'a/b'}");
    assertThat(idsIn(remote("delta", "t", "versionAsOf: 0"))).containsExactly(1L);
    assertThat(failureOf(() -> copy(ids(1), remote("delta", "t2")))).startsWith("E-X-PATH");
    assertThat(keys()).hasSize(5);
  }

  @Test
  void aTableIsNotTakenForPlainFiles() {
    copy(ids(1), remote("delta", "t"));
    assertThat(failureOf(() -> copy(ids(2), mode("append", remote("parquet", "t")))))
        .contains("which belongs to a Delta table");
    for (String path : List.of("t", "t/*.parquet")) {
      assertThat(failureOf(() -> idsIn(remote("parquet", path)))).contains("as plain files");
    }
  }

  @Test
  void writersAtTheSameTimeLoseNothing() {
    String table = remote("delta", "t");
    List<CompletableFuture<Void>> writers = new ArrayList<>();
    for (int writer = 0; writer < 4; writer++) {
      List<String> inputs =
          LongStream.range(3L * writer, 3L * writer + 3).mapToObj(this::ids).toList();
      writers.add(
          CompletableFuture.runAsync(
              () -> inputs.forEach(input -> copy(input, mode("append", table))),
              work -> new Thread(work).start()));
    }
    writers.forEach(CompletableFuture::join);
    assertThat(idsIn(table))
        .containsExactlyInAnyOrderElementsOf(LongStream.range(0, 12).boxed().toList());
    assertThat(keys()).contains("t/_delta_log/_last_checkpoint");
    assertThat(warnings).isEmpty();
  }

  @Test
  void aServerThatIgnoresTheConditionIsRefused() throws IOException {
    try (Relay relay = new Relay(SERVER.getPort())) {
      String success =
          "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n<CompleteMultipartUploadResult/>";
      relay.meddler =
          bytes -> Optional.of(success).filter(instead -> bytes.startsWith("HTTP/1.1 412"));
      endpoint = relay.url();
      assertThat(failureOf(() -> copy(ids(1), remote("delta", "t"))))
          .isEqualTo(
              "E-X-PATH output `t` cannot be written to the Delta table `s3://%s/t`: the server ignores"
                  + " `If-None-Match`, without which one commit could replace another",
              bucket);
    }
    assertThat(keys()).isEmpty();
  }
}
