package dev.teckel.internal.s3;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.function.Predicate;

/** Passes connections on to a port of this machine, and cuts them where a test says. */
final class Relay implements Closeable {
  private final ServerSocket entrance = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());

  /**
   * @param cuts sees the bytes on their way, either way, and says whether they are lost
   */
  Relay(int port, Predicate<String> cuts) throws IOException {
    start(
        () -> {
          while (true) {
            Socket client = entrance.accept();
            Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
            start(() -> pass(client, server, cuts));
            start(() -> pass(server, client, cuts));
          }
        });
  }

  private static Object pass(Socket from, Socket to, Predicate<String> cuts) throws IOException {
    try (from;
        to) {
      byte[] buffer = new byte[1 << 16];
      int count = from.getInputStream().read(buffer);
      while (count >= 0 && !cuts.test(new String(buffer, 0, count, StandardCharsets.ISO_8859_1))) {
        to.getOutputStream().write(buffer, 0, count);
        count = from.getInputStream().read(buffer);
      }
      return count;
    }
  }

  private static void start(Callable<Object> work) {
    Thread thread = new Thread(new FutureTask<>(work));
    thread.setDaemon(true);
    thread.start();
  }

  String endpoint() {
    return "http://127.0.0.1:" + entrance.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    entrance.close();
  }
}
