package dev.teckel.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.runtime.json.JsonTree;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The REST routes, through the JDK's client. */
record Rest(String url, List<String> headers) {
  static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** A status, and a body that is read as a JSON object on demand. */
  record Answer(HttpResponse<String> response) {
    int status() {
      return response.statusCode();
    }

    String body() {
      return response.body();
    }

    @SuppressWarnings("unchecked")
    Map<String, Object> json() {
      return (Map<String, Object>) JsonTree.read(body());
    }

    String text(String field) {
      return (String) json().get(field);
    }

    String header(String name) {
      return response.headers().firstValue(name).orElse("");
    }
  }

  Rest with(String... more) {
    return new Rest(url, Stream.concat(headers.stream(), Stream.of(more)).toList());
  }

  Answer send(String method, String path, String body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path))
            .timeout(Duration.ofMinutes(3))
            .header("Content-Type", "application/json")
            .method(
                method,
                body.isEmpty()
                    ? HttpRequest.BodyPublishers.noBody()
                    : HttpRequest.BodyPublishers.ofString(body));
    for (int i = 0; i < headers.size(); i += 2) {
      request.setHeader(headers.get(i), headers.get(i + 1));
    }
    return new Answer(
        CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join());
  }

  Answer get(String path) {
    return send("GET", path, "");
  }

  Answer post(String path, Map<String, ?> body) {
    return send("POST", path, JsonTree.write(body));
  }

  Answer offer(String yaml) {
    return post("/api/jobs", Map.of("yaml", yaml));
  }

  /** Gives the id of a job that must be accepted. */
  String submit(String yaml) {
    Answer accepted = offer(yaml);
    assertThat(accepted.status()).as(accepted.body()).isEqualTo(202);
    return accepted.text("job_id");
  }

  Answer await(String job) {
    return get("/api/jobs/" + job + "/wait");
  }

  Answer run(String yaml) {
    return await(submit(yaml));
  }

  String statusOf(String job) {
    return get("/api/jobs/" + job).text("status");
  }

  /** One figure of {@code /metrics}. */
  double metric(String name) {
    return get("/metrics")
        .body()
        .lines()
        .filter(line -> line.startsWith(name + " "))
        .mapToDouble(line -> Double.parseDouble(line.substring(name.length())))
        .findFirst()
        .orElseThrow();
  }
}
