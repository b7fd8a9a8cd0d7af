package dev.teckel.internal.job;

import dev.teckel.backend.BackendProvider;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The backends of a distribution that are kept off the class path, each in a folder of its name, so
 * that their many jars cost other runs nothing.
 */
public final class InstalledBackends {
  private static final String FOLDER_PROPERTY = "teckel.backends";

  /** Never closed, since an engine's threads and native libraries outlive a run. */
  private static final Map<String, ClassLoader> LOADERS = new ConcurrentHashMap<>();

  private InstalledBackends() {}

  static List<String> names() {
    return Optional.ofNullable(System.getProperty(FOLDER_PROPERTY))
        .map(folder -> new File(folder).list())
        .map(List::of)
        .orElse(List.of());
  }

  static Optional<BackendProvider> find(String name) {
    return names().stream()
        .filter(name::equalsIgnoreCase)
        .flatMap(
            folder ->
                ServiceLoader.load(
                    BackendProvider.class,
                    LOADERS.computeIfAbsent(
                        folder, key -> loader(Path.of(System.getProperty(FOLDER_PROPERTY), key))))
                    .stream())
        .map(ServiceLoader.Provider::get)
        .filter(provider -> provider.name().equalsIgnoreCase(name))
        .findFirst();
  }

  /** The jars of another part of the distribution, if it has a folder of this name. */
  public static Optional<ClassLoader> beside(String name) {
    return Optional.ofNullable(System.getProperty(FOLDER_PROPERTY))
        .map(folder -> Path.of(folder).resolveSibling(name))
        .filter(Files::isDirectory)
        .map(InstalledBackends::loader);
  }

  private static ClassLoader loader(Path folder) {
    List<URL> jars = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path jar : files.sorted().toList()) {
        jars.add(jar.toUri().toURL());
      }
    } catch (IOException failure) {
      throw TeckelException.failed(
          Diagnostic.error(ErrorCode.BACKEND, "the jars in `" + folder + "` cannot be read"),
          failure);
    }
    return new URLClassLoader(jars.toArray(URL[]::new), InstalledBackends.class.getClassLoader());
  }
}
