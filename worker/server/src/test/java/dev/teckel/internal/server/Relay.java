package dev.teckel.internal.server;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/**
 * Passes connections on to a worker, counts their bytes, and can drop them instead of one answer.
 */
final class Relay implements AutoCloseable {
  private final ServerSocket entrance = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicLong bytes = new AtomicLong();
  private final AtomicInteger drops = new AtomicInteger();
  private final Predicate<String> dropped;

  /**
   * @param dropped picks the first answer that is lost, by its bytes as Latin-1
   */
  Relay(int port, Predicate<String> dropped) throws IOException {
    this.dropped = dropped;
    threads.execute(
        () -> {
          try {
            while (true) {
              Socket client = entrance.accept();
              Socket worker = new Socket(InetAddress.getLoopbackAddress(), port);
              threads.execute(() -> pump(client, worker, false));
              threads.execute(() -> pump(worker, client, true));
            }
          } catch (IOException closed) {
            threads.shutdown();
          }
        });
  }

  private void pump(Socket from, Socket to, boolean answers) {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      byte[] buffer = new byte[1 << 16];
      for (int read = from.getInputStream().read(buffer);
          read > 0;
          read = from.getInputStream().read(buffer)) {
        if (answers
            && dropped.test(new String(buffer, 0, read, StandardCharsets.ISO_8859_1))
            && drops.compareAndSet(0, 1)) {
          return;
        }
        bytes.addAndGet(read);
        to.getOutputStream().write(buffer, 0, read);
      }
    } catch (IOException closedByTheOtherDirection) {
      // Both sockets are closed now, which is all that there is to do.
    }
  }

  String url() {
    return "http://127.0.0.1:" + entrance.getLocalPort();
  }

  long bytes() {
    return bytes.get();
  }

  int drops() {
    return drops.get();
  }

  @Override
  public void close() throws IOException {
    entrance.close();
  }
}
