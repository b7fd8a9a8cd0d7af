package dev.teckel.internal.job;

import dev.teckel.internal.runtime.run.Failures;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.zip.ZipFile;

/** The classes that a job can use: those of the application, and those of its plugin jars. */
final class Plugins implements AutoCloseable {
  private final URLClassLoader loader;

  Plugins(List<Path> jars) {
    loader =
        new URLClassLoader(
            jars.stream().map(Plugins::address).toArray(URL[]::new), applicationLoader());
  }

  /** The context's loader, unless it cannot see Teckel, as on the threads of some shared pools. */
  private static ClassLoader applicationLoader() {
    ClassLoader own = Plugins.class.getClassLoader();
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    for (ClassLoader ancestor = context; ancestor != null; ancestor = ancestor.getParent()) {
      if (ancestor.equals(own)) {
        return Objects.requireNonNull(context);
      }
    }
    return own;
  }

  /**
   * A class loader passes over a missing or broken jar in silence, so each is opened here first.
   */
  private static URL address(Path jar) {
    try (ZipFile opened = new ZipFile(jar.toFile())) {
      return jar.toUri().toURL();
    } catch (IOException e) {
      throw TeckelException.invalid(
          Diagnostic.error(
              ErrorCode.INPUT_UNREADABLE,
              "the plugin `"
                  + jar
                  + "` "
                  + (Files.exists(jar) ? "is not a jar" : "does not exist")));
    }
  }

  ClassLoader loader() {
    return loader;
  }

  /** An instance of every class that is registered for a service. */
  <T> List<T> services(Class<T> service, ErrorCode code) {
    try {
      return ServiceLoader.load(service, loader).stream().map(ServiceLoader.Provider::get).toList();
    } catch (ServiceConfigurationError | LinkageError e) {
      throw TeckelException.failed(
          Diagnostic.error(code, "a plugin cannot be loaded: " + Failures.reason(e)), e);
    }
  }

  @Override
  public void close() {
    try {
      loader.close();
    } catch (IOException e) {
      // The jars were only read, so nothing is lost.
    }
  }
}
