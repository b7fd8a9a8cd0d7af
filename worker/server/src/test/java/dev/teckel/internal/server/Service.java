package dev.teckel.internal.server;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicInteger;

/** A web service on loopback, which counts its calls and answers each with its path, repeated. */
final class Service implements AutoCloseable {
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final AtomicInteger calls = new AtomicInteger();

  Service(int times) throws IOException {
    server.createContext(
        "/",
        exchange -> {
          calls.incrementAndGet();
          byte[] body =
              exchange.getRequestURI().getPath().repeat(times).getBytes(StandardCharsets.UTF_8);
          exchange.sendResponseHeaders(200, body.length);
          try (OutputStream out = exchange.getResponseBody()) {
            out.write(body);
          }
        });
    server.start();
  }

  String address() {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  /** A pipeline that calls it for each value of a column of the orders. */
  String enriching(String column, String output) {
    return Site.step(
        "enrich: {from: orders, url: 'http://"
            + address()
            + "/${keyColumn}', keyColumn: "
            + column
            + ", responseColumn: said}",
        output);
  }

  int calls() {
    return calls.get();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
