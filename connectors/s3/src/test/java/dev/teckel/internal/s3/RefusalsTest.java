package dev.teckel.internal.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.teckel.api.JobBuilder;
import dev.teckel.api.Teckel;
import dev.teckel.model.diagnostic.TeckelException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is refused before any request is made. */
class RefusalsTest {
  private static final String LOGIN =
      "region: us-east-1, fs.s3a.access.key: a, fs.s3a.secret.key: b, endpoint: \"http://127.0.0.1:1\"";

  @TempDir Path folder;

  private JobBuilder reading(String path, String options) {
    return Teckel.job()
        .baseDirectory(folder)
        .document(
            "p.yaml",
            "version: \"3.0\"\ninput: [{name: t, format: csv, path: \""
                + path
                + "\", options: {"
                + options
                + "}}]\noutput: [{name: t, format: csv, path: out.csv}]");
  }

  private static String failure(JobBuilder job) {
    return catchThrowableOfType(TeckelException.class, job.build()::run)
        .diagnostics()
        .get(0)
        .message();
  }

  @Test
  void anotherSchemeNamesSpark() {
    assertThat(failure(reading("gs://bucket/a", "")))
        .isEqualTo("the path of `t` starts with `gs://`, which only Spark can reach");
  }

  @Test
  void aLoginIsNoBucket() {
    assertThat(failure(reading("s3://key:hush@bucket/a", LOGIN)))
        .isEqualTo("the path of `t` names no valid bucket");
  }

  @Test
  void rootsKeepARunFromBuckets() {
    assertThat(failure(reading("s3://bucket/a", LOGIN).root(folder)))
        .isEqualTo("asset `t` is outside the allowed folders, as it is no local file");
  }

  @Test
  void wrongOptionsAreNamed() {
    assertThat(failure(reading("s3://bucket/a", LOGIN.replace("http:", "ftp:"))))
        .isEqualTo("input `t` cannot use `ftp://127.0.0.1:1` as its option `endpoint`");
    assertThat(failure(reading("s3://bucket/a", LOGIN.replace("key: b", "key: ''"))))
        .isEqualTo("input `t` has only a part of its credentials");
    assertThat(failure(reading("s3://bucket/a", LOGIN + ", fs.s3a.encryption.algorithm: SSE-KMS")))
        .isEqualTo(
            "input `t` sets the option `fs.s3a.encryption.algorithm`, which only Spark takes");
  }
}
