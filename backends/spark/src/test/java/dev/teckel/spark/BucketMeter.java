package dev.teckel.spark;

import dev.teckel.internal.testkit.Relay;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** Stands before an S3 server, and counts the bytes of Spark apart from those of the client. */
final class BucketMeter implements AutoCloseable {
  final AtomicLong ofClient = new AtomicLong();
  final AtomicLong ofSpark = new AtomicLong();

  /** Is given the text of what is sent, before the server is. */
  final AtomicReference<Consumer<String>> watcher = new AtomicReference<>(request -> {});

  private final Relay relay;

  BucketMeter(int serverPort) throws IOException {
    relay = new Relay(serverPort, this::tap);
  }

  private Relay.Tap tap() {
    AtomicReference<AtomicLong> meter = new AtomicReference<>(ofClient);
    return (toServer, bytes) -> {
      String text = toServer ? bytes.substring(0, Math.min(bytes.length(), 4096)) : "";
      if (text.contains("User-Agent: Hadoop")) {
        meter.set(ofSpark);
      }
      watcher.get().accept(text);
      meter.get().addAndGet(bytes.length());
      return Optional.empty();
    };
  }

  String endpoint() {
    return relay.url();
  }

  @Override
  public void close() throws IOException {
    relay.close();
  }
}
