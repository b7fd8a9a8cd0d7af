package dev.teckel.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Starts and stops real servers with {@code .ci/engines}. */
public final class Engines {
  static final String SCRIPT =
      Path.of(System.getProperty("teckel.repository"), ".ci", "engines").toString();

  private Engines() {}

  public static String run(String... arguments) {
    return command(Stream.concat(Stream.of(SCRIPT), Stream.of(arguments)).toArray(String[]::new));
  }

  static String command(String... words) {
    try {
      Process process = new ProcessBuilder(words).redirectErrorStream(true).start();
      String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      assertThat(process.waitFor()).as(output).isZero();
      return output;
    } catch (IOException | InterruptedException failure) {
      throw new IllegalStateException(failure);
    }
  }

  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** Waits for something that a server does in its own time. */
  static void await(Callable<Boolean> condition) throws Exception {
    for (int tries = 0; !condition.call(); tries++) {
      assertThat(tries).as("tenths of a second waited").isLessThan(1800);
      Thread.sleep(100);
    }
  }
}
