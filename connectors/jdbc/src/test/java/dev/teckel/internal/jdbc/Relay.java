package dev.teckel.internal.jdbc;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.Callable;

/**
 * Passes connections on to a port of this machine, and cuts one once enough has gone through it.
 */
final class Relay implements Closeable {
  private final ServerSocket entrance = new ServerSocket(0, 9, InetAddress.getLoopbackAddress());

  Relay(int port, long bytes) throws IOException {
    start(
        () -> {
          while (true) {
            Socket client = entrance.accept();
            Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
            start(() -> pass(client, server, bytes));
            start(() -> pass(server, client, bytes));
          }
        });
  }

  private static Object pass(Socket from, Socket to, long most) throws IOException {
    try (from;
        to) {
      byte[] buffer = new byte[8192];
      long passed = 0;
      for (int count = 0; count >= 0 && passed < most; count = from.getInputStream().read(buffer)) {
        to.getOutputStream().write(buffer, 0, count);
        passed += count;
      }
      return passed;
    }
  }

  private static void start(Callable<Object> work) {
    Thread thread = new Thread(new java.util.concurrent.FutureTask<>(work));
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
