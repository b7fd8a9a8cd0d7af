package dev.teckel.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.Status;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What an operator chooses: the address, the token, TLS, and what clients are allowed. */
class OperatorIT {
  private static final String TOKEN = "the-right-token";
  private static final String COPY = Site.copy("orders.csv", "copy.csv");

  private Site site;

  @BeforeEach
  void makeSite(@TempDir Path folder) throws IOException {
    site = Site.in(folder);
  }

  /** Each of these is refused before anything listens. */
  @Test
  @Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void anUnsafeOrWrongStartIsRefused() throws IOException {
    assertThat(site.command(2, Map.of(), "serve", "--host", "0.0.0.0"))
        .contains("is no loopback address", "TECKEL_TOKEN");
    assertThat(site.command(2, Map.of("TECKEL_HOST", "::", "TECKEL_TOKEN", " "), "serve"))
        .contains("is no loopback address");
    assertThat(site.command(2, Map.of(), "serve", "--root", "/"))
        .contains("the worker's environment");
    assertThat(
            site.command(
                2, Map.of(), "serve", "--tls-cert", "orders.csv", "--tls-key", "orders.csv"))
        .contains("lies within a root");
    assertThat(site.command(2, Map.of(), "serve", "--allow", "secrets", "--secrets-dir", "."))
        .contains("lies within a root");
    assertThat(site.command(2, Map.of(), "serve", "--tls-cert", "orders.csv"))
        .contains("go together");
    assertThat(site.command(2, Map.of(), "serve", "--allow", "hooks,everything"))
        .contains("not `everything`");
    assertThat(site.command(2, Map.of(), "serve", "--backend", "flink"))
        .contains("no backend `flink`");
    assertThat(site.command(2, Map.of("TECKEL_PORT", "http"), "serve"))
        .contains("`TECKEL_PORT` takes a whole number from 0 to 65535");
    assertThat(site.command(2, Map.of("TECKEL_CORS_ORIGINS", "localhost:3000"), "serve"))
        .contains("`TECKEL_CORS_ORIGINS` takes origins");
    assertThat(
            site.command(
                1,
                Map.of(),
                "serve",
                "--port",
                "0",
                "--tls-cert",
                "orders.csv",
                "--tls-key",
                "../outside/private.csv"))
        .contains("PEM")
        .doesNotContain(Site.PRIVATE);
    try (ServerSocket taken = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      assertThat(site.command(1, Map.of("TECKEL_PORT", "" + taken.getLocalPort()), "serve"))
          .contains("cannot listen on 127.0.0.1, port " + taken.getLocalPort(), "--port");
    }
  }

  @Test
  void aTokenIsNeededEverywhereButForHealthAndStaysHidden() throws IOException {
    Map<String, String> environment =
        Map.of("TECKEL_TOKEN", TOKEN, "WORD", "hello", "TECKEL_SECRET__KEY", "opaque-value");
    try (WorkerProcess worker =
            new WorkerProcess(
                site.root(),
                environment,
                "--allow",
                "environment,secrets,hooks",
                "--allow",
                "network");
        Rpc rpc = new Rpc(worker);
        Service service = new Service(1)) {
      Rest stranger = worker.rest();
      assertThat(stranger.get("/api/health").status()).isEqualTo(200);
      assertThat(
              List.of(
                  stranger.offer(COPY),
                  stranger.get("/metrics"),
                  stranger.get("/api/health/../jobs"),
                  stranger.with("Authorization", "Bearer " + TOKEN + "x").get("/api/jobs")))
          .extracting(Rest.Answer::status)
          .allMatch(status -> status == 401 || status == 400);
      assertThat(Rpc.refused(Status.Code.UNAUTHENTICATED, rpc::session)).contains("Bearer");
      assertThat(site.remote(1, worker.url(), COPY))
          .contains("E-X-BACKEND", "wants a token, and got none");
      assertThat(site.remote(1, worker.url(), COPY, "--backend-option", "token=guess"))
          .contains("got a wrong one");
      site.command(
          0,
          Map.of("TECKEL_TOKEN", TOKEN, "TECKEL_REMOTE_URL", worker.url()),
          "run",
          "pipeline.yaml",
          "--backend",
          "remote");

      Rest rest = stranger.with("Authorization", "Bearer " + TOKEN);
      String allowed =
          service.enriching("city", "${WORD}.csv")
              + "secrets: {keys: {key: {key: key}}}\n"
              + "hooks: {preExecution: [{name: h, command: 'echo {{secrets.key}} \"[$TECKEL_TOKEN]\" | tee hook.txt'}]}";
      assertThat(rest.run(allowed).text("status")).isEqualTo("completed");
      assertThat(site.read("hello.csv")).contains("2,Lima,5,/Lima");
      assertThat(site.read("hook.txt")).isEqualTo("opaque-value []\n");
      assertThat(rest.offer(Site.copy("${TECKEL_TOKEN}", "never.csv")).text("error"))
          .contains("E-VAR-001");
      assertThat(worker.log()).contains("hook h: *** []").doesNotContain(TOKEN, "opaque-value");
    }
  }

  @Test
  void servesTls() throws Exception {
    makeCertificate();
    try (WorkerProcess worker =
        site.serve("--tls-cert", "../cert.pem", "--tls-key", "../key.pem")) {
      assertThat(worker.url()).startsWith("https://");
      assertThat(site.remote(1, worker.url(), COPY)).contains("E-X-BACKEND", "certif");
      assertThat(site.remote(1, worker.url().replace("https", "http"), COPY))
          .contains("cannot be reached");
      site.remote(
          0,
          worker.url(),
          COPY,
          "--backend-option",
          "ca=" + site.root().resolveSibling("cert.pem"));
      assertThat(site.read("copy.csv")).isEqualTo(Site.ORDERS);
    }
  }

  private void makeCertificate() throws Exception {
    Path file = site.root().resolveSibling("store.p12");
    Process keytool =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-genkeypair",
                "-alias",
                "worker",
                "-keyalg",
                "EC",
                "-dname",
                "CN=worker",
                "-ext",
                "san=ip:127.0.0.1",
                "-storepass",
                "unused",
                "-keystore",
                file.toString())
            .start();
    assertThat(keytool.waitFor()).isZero();
    KeyStore store = KeyStore.getInstance(file.toFile(), "unused".toCharArray());
    site.write("../cert.pem", pem("CERTIFICATE", store.getCertificate("worker").getEncoded()));
    site.write(
        "../key.pem",
        pem("PRIVATE KEY", store.getKey("worker", "unused".toCharArray()).getEncoded()));
  }

  private static String pem(String kind, byte[] content) {
    return "-----BEGIN "
        + kind
        + "-----\n"
        + Base64.getMimeEncoder().encodeToString(content)
        + "\n-----END "
        + kind
        + "-----\n";
  }
}
