package dev.teckel.internal.worker;

import dev.teckel.internal.connector.Distribution;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.List;
import java.util.ServiceLoader;

/** A worker that is listening. */
public interface Worker {
  /** Implemented by {@code teckel-server}. */
  interface Starter {
    Worker start(WorkerSettings settings);
  }

  /** Its URL, with the port that it got. */
  String address();

  /** Takes no more work, lets what it has end or cancels it, and returns when all is cleared up. */
  void stop();

  /** Starts a worker from the distribution's folder {@code server}, or else from the class path. */
  static Worker start(WorkerSettings settings) {
    ClassLoader classes =
        Distribution.beside(List.of("server")).orElse(Worker.class.getClassLoader());
    return ServiceLoader.load(Starter.class, classes)
        .findFirst()
        .orElseThrow(
            () ->
                TeckelException.failed(
                    Diagnostic.error(ErrorCode.UNSUPPORTED, "the worker is not installed")
                        .withHelp("build the module `teckel-server` too, as `mvn package` does")))
        .start(settings);
  }
}
