package dev.teckel.internal.runtime.http;

import dev.teckel.internal.common.Daemons;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.http.HttpHeaders;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/**
 * One request whose answer goes to a file. It uses {@link HttpURLConnection}, since the newer
 * client takes half a second to start, and as long again for each 100 MB.
 */
final class Download {
  private static final int BUFFER_BYTES = 1 << 17;

  /** In place of the process's own, which may know logins. */
  private static final Authenticator NO_LOGINS = new Authenticator() {};

  private Download() {}

  /** On a thread of its own, since a read of a socket cannot be interrupted. */
  static Future<HttpAnswer<Path>> start(HttpCall call, Path file) {
    FutureTask<HttpAnswer<Path>> task = new FutureTask<>(() -> fetch(call, file));
    Daemons.start("download", task);
    return task;
  }

  private static HttpAnswer<Path> fetch(HttpCall call, Path file) throws IOException, HttpFailure {
    HttpURLConnection connection = (HttpURLConnection) call.uri().toURL().openConnection();
    boolean reusable = false;
    try {
      send(call, connection);
      int status = connection.getResponseCode();
      if (status < 0) {
        throw new IOException("the answer is not HTTP");
      }
      HttpHeaders headers = headers(connection);
      if (status / 100 == 2) {
        long bytes = copy(connection, file);
        // The connection takes an early end for the end.
        if (bytes < connection.getContentLengthLong()
            && status != HttpURLConnection.HTTP_NO_CONTENT
            && headers.firstValue("Transfer-Encoding").isEmpty()) {
          throw new IOException(bytes + " of " + connection.getContentLengthLong() + " bytes came");
        }
        reusable = true;
      }
      return new HttpAnswer<>(call.uri(), status, headers, file);
    } finally {
      if (!reusable) {
        connection.disconnect();
      }
    }
  }

  private static void send(HttpCall call, HttpURLConnection connection)
      throws IOException, HttpFailure {
    connection.setInstanceFollowRedirects(false);
    connection.setAuthenticator(NO_LOGINS);
    connection.setConnectTimeout((int) call.timeout().toMillis());
    connection.setReadTimeout((int) call.timeout().toMillis());
    connection.setRequestMethod(call.method());
    connection.setRequestProperty("Accept", "*/*");
    for (Map.Entry<String, String> header : call.sentHeaders().entrySet()) {
      String name = header.getKey();
      connection.setRequestProperty(name, header.getValue());
      // It drops some, such as `Origin`, in silence, and never shows those of a login.
      if (connection.getRequestProperty(name) == null
          && !name.matches("(?i)(proxy-)?authorization")) {
        throw HttpFailure.permanent(
            "cannot have the header `"
                + name
                + "`, unless Java is started with `-Dsun.net.http.allowRestrictedHeaders=true`");
      }
    }
    if (call.jsonBody().isPresent()) {
      connection.setDoOutput(true);
      try (OutputStream body = connection.getOutputStream()) {
        body.write(call.jsonBody().get().getBytes(StandardCharsets.UTF_8));
      }
    }
  }

  private static HttpHeaders headers(HttpURLConnection connection) {
    Map<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (int i = 0; connection.getHeaderField(i) != null; i++) {
      String name = connection.getHeaderFieldKey(i);
      if (name != null && !name.isBlank()) {
        headers
            .computeIfAbsent(name.strip(), unused -> new ArrayList<>())
            .add(connection.getHeaderField(i));
      }
    }
    return HttpHeaders.of(headers, (name, value) -> true);
  }

  private static long copy(HttpURLConnection connection, Path file) throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES];
    long bytes = 0;
    try (InputStream from = connection.getInputStream();
        OutputStream to = Files.newOutputStream(file)) {
      for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
        if (Thread.currentThread().isInterrupted()) {
          throw new InterruptedIOException();
        }
        to.write(buffer, 0, count);
        bytes += count;
      }
    }
    return bytes;
  }
}
