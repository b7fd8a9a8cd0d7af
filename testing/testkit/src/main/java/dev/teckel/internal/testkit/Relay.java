package dev.teckel.internal.testkit;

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
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Passes connections on to a port of this machine, and lets a test step in. */
public final class Relay implements Closeable {
  /** Sees bytes on their way, as Latin-1, and may block. */
  public interface Meddler {
    /**
     * What the client is answered in their place, before it is cut off; nothing to pass them on.
     */
    Optional<String> see(String bytes) throws Exception;
  }

  /** As a {@link Meddler}, for one connection and with the direction. */
  public interface Tap {
    Optional<String> see(boolean toServer, String bytes) throws Exception;
  }

  /** Sees every connection, after its tap. */
  public volatile Meddler meddler = bytes -> Optional.empty();

  /** Changes what the server sends, as Latin-1. */
  public volatile UnaryOperator<String> answers = UnaryOperator.identity();

  private final ServerSocket entrance;
  private volatile boolean silent;

  public Relay(int port) throws IOException {
    this(port, () -> (toServer, bytes) -> Optional.empty());
  }

  public Relay(int port, Supplier<Tap> taps) throws IOException {
    this(new ServerSocket(0, 64, InetAddress.getLoopbackAddress()), port, taps);
  }

  public Relay(ServerSocket entrance, int port, Supplier<Tap> taps) {
    this.entrance = entrance;
    start(
        () -> {
          while (true) {
            Socket client = entrance.accept();
            Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
            Tap tap = taps.get();
            start(() -> pass(client, server, tap, true));
            start(() -> pass(server, client, tap, false));
          }
        });
  }

  /** One that cuts a connection where its bytes, either way, pass a test. */
  public static Relay cutting(int port, Predicate<String> cuts) throws IOException {
    return new Relay(port, () -> (toServer, bytes) -> cutIf(cuts.test(bytes)));
  }

  public static Optional<String> cutIf(boolean cut) {
    return cut ? Optional.of("") : Optional.empty();
  }

  private Object pass(Socket from, Socket to, Tap tap, boolean toServer) throws Exception {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      byte[] buffer = new byte[1 << 16];
      InputStream in = from.getInputStream();
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        String bytes = new String(buffer, 0, count, StandardCharsets.ISO_8859_1);
        Optional<String> tapped = tap.see(toServer, bytes);
        Optional<String> answer = tapped.isPresent() ? tapped : meddler.see(bytes);
        if (answer.isPresent()) {
          (toServer ? from : to)
              .getOutputStream()
              .write(answer.get().getBytes(StandardCharsets.UTF_8));
          break;
        }
        if (!silent) {
          to.getOutputStream()
              .write(
                  (toServer ? bytes : answers.apply(bytes)).getBytes(StandardCharsets.ISO_8859_1));
        }
      }
      return from;
    }
  }

  /** Steps in once, where the bytes match a pattern for the given time. */
  public void at(String pattern, int time, Meddler once) {
    AtomicInteger left = new AtomicInteger(time);
    Predicate<String> matches = Pattern.compile(pattern).asPredicate();
    meddler =
        bytes ->
            matches.test(bytes) && left.decrementAndGet() == 0 ? once.see(bytes) : Optional.empty();
  }

  /** Loses every byte from now on and closes nothing, as a broken network does. */
  public void fallSilent() {
    silent = true;
  }

  /** The work ends with an exception when either side hangs up, which nobody needs to see. */
  private static void start(Callable<Object> work) {
    Thread thread = new Thread(new FutureTask<>(work));
    thread.setDaemon(true);
    thread.start();
  }

  public int port() {
    return entrance.getLocalPort();
  }

  public String url() {
    return "http://127.0.0.1:" + port();
  }

  @Override
  public void close() throws IOException {
    entrance.close();
  }
}
