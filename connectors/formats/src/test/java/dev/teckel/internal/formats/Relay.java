package dev.teckel.internal.formats;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Passes connections on to a port of this machine, and lets a test step in. */
final class Relay implements Closeable {
  /** Sees bytes on their way, and may block. */
  interface Meddler {
    /**
     * What the client is answered in their place, before it is cut off; nothing to pass them on.
     */
    Optional<String> see(String bytes) throws Exception;
  }

  private final ServerSocket entrance = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  volatile Meddler meddler = bytes -> Optional.empty();

  Relay(int port) throws IOException {
    start(
        () -> {
          while (true) {
            Socket client = entrance.accept();
            Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
            start(() -> pass(client, server, client));
            start(() -> pass(server, client, client));
          }
        });
  }

  private Object pass(Socket from, Socket to, Socket client) throws Exception {
    try (from;
        to) {
      byte[] buffer = new byte[1 << 16];
      InputStream in = from.getInputStream();
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        Optional<String> answer =
            meddler.see(new String(buffer, 0, count, StandardCharsets.ISO_8859_1));
        if (answer.isPresent()) {
          client.getOutputStream().write(answer.get().getBytes(StandardCharsets.UTF_8));
          break;
        }
        to.getOutputStream().write(buffer, 0, count);
      }
      return from;
    }
  }

  /** Steps in once, where the bytes match a pattern for the given time. */
  void at(String pattern, int time, Meddler once) {
    AtomicInteger left = new AtomicInteger(time);
    Predicate<String> matches = Pattern.compile(pattern).asPredicate();
    meddler =
        bytes ->
            matches.test(bytes) && left.decrementAndGet() == 0 ? once.see(bytes) : Optional.empty();
  }

  private static void start(Callable<Object> work) {
    Thread thread = new Thread(new FutureTask<>(work));
    thread.setDaemon(true);
    thread.start();
  }

  int port() {
    return entrance.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    entrance.close();
  }
}
