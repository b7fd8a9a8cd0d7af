package dev.teckel.internal.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.teckel.api.JobBuilder;
import dev.teckel.api.Teckel;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A web server on loopback, and pipelines that read it. */
abstract class Service {
  interface Answer {
    void to(HttpExchange exchange) throws IOException;
  }

  @TempDir Path folder;
  final List<String> asked = new CopyOnWriteArrayList<>();
  private final List<HttpServer> servers = new ArrayList<>();

  /** Starts a server, and gives its address. */
  String serve(Answer answer) {
    try {
      HttpServer server =
          HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
      server.createContext(
          "/",
          exchange -> {
            String login = exchange.getRequestHeaders().getFirst("Authorization");
            asked.add(exchange.getRequestURI() + (login == null ? "" : " as " + login));
            try (exchange) {
              answer.to(exchange);
            }
          });
      server.start();
      servers.add(server);
      return "http://127.0.0.1:" + server.getAddress().getPort();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Gives these pages in turn, with double quotes for single ones. */
  String pages(String... bodies) {
    AtomicInteger next = new AtomicInteger();
    return serve(
        exchange -> json(exchange, bodies[Math.min(next.getAndIncrement(), bodies.length - 1)]));
  }

  static void json(HttpExchange exchange, String body) throws IOException {
    send(exchange, 200, body.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
  }

  static void send(HttpExchange exchange, int status, byte[] body, String... headers)
      throws IOException {
    for (int i = 0; i < headers.length; i += 2) {
      exchange.getResponseHeaders().add(headers[i], headers[i + 1]);
    }
    exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
    exchange.getResponseBody().write(body);
  }

  @AfterEach
  void stop() {
    servers.forEach(server -> server.stop(0));
  }

  JobBuilder job(String format, String url, String options, String step, String mode) {
    return Teckel.job()
        .document(
            "p.yaml",
            """
            version: "3.0"
            secrets: {keys: {token: {key: token}}}
            input: [{name: t, format: %s, path: "%s", options: {%s}}]
            transformation: [{name: r, %s}]
            output: [{name: r, format: json, path: out.json, mode: %s}]
            """
                .formatted(format, url, options, step, mode))
        .secrets((alias, scope, key) -> Optional.of("s3cr3t-token"))
        .baseDirectory(folder);
  }

  JobBuilder job(String format, String url, String options) {
    return job(format, url, options, "where: {from: t, filter: 'true'}", "overwrite");
  }

  /** The rows that a job writes, with single quotes and spaces between them. */
  String rows(JobBuilder job) throws IOException {
    job.build().run();
    return Files.readString(folder.resolve("out.json"))
        .replace('"', '\'')
        .replace('\n', ' ')
        .strip();
  }

  String failure(JobBuilder job) {
    Diagnostic error =
        catchThrowableOfType(TeckelException.class, () -> job.build().run()).diagnostics().get(0);
    assertThat(folder.resolve("out.json")).doesNotExist();
    return (error.code().orElseThrow().code()
            + " "
            + error.message()
            + "; "
            + error.help().orElse(""))
        .replaceAll("http://127.0.0.1:\\d+", "URL");
  }
}
