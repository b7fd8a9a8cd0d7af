package dev.teckel.internal.tools.lineage;

import java.net.URI;
import java.nio.file.Path;
import java.util.Map;

/** Sends a run's events to where lineage is collected. */
public interface LineageSink extends AutoCloseable {
  /** The service that opens one. */
  interface Provider {
    LineageSink toServer(URI url, Map<String, String> environment);

    LineageSink toFile(Path file, Map<String, String> environment);
  }

  /** Sends the start of the run, or its end if it has a result. */
  void send(RunFacts facts);

  @Override
  void close();
}
