package dev.teckel.internal.connector;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The folders of jars that a distribution keeps off the class path. */
public final class Distribution {
  private static final String FOLDER_PROPERTY = "teckel.backends";

  /** Never closed, since a library's threads and native code outlive a run. */
  private static final Map<Path, ClassLoader> LOADERS = new ConcurrentHashMap<>();

  private Distribution() {}

  /** The folder that holds one for each backend, if this process runs from a distribution. */
  public static Optional<Path> backends() {
    return Optional.ofNullable(System.getProperty(FOLDER_PROPERTY)).map(Path::of);
  }

  /** The jars of another folder of the distribution, if it has that. */
  static Optional<ClassLoader> beside(String name) {
    return backends()
        .map(folder -> folder.resolveSibling(name))
        .filter(Files::isDirectory)
        .map(Distribution::loader);
  }

  /** The service that a folder of the distribution provides, or else the class path. */
  public static <T> T service(Class<T> service, String folder) {
    return ServiceLoader.load(service, beside(folder).orElse(service.getClassLoader()))
        .findFirst()
        .orElseThrow(
            () ->
                TeckelException.failed(
                    Diagnostic.error(
                            ErrorCode.UNSUPPORTED,
                            "this copy of Teckel lacks its folder `" + folder + "`")
                        .withHelp("install the whole archive, or build every module")));
  }

  /** The jars of a folder, on top of Teckel's own. */
  public static ClassLoader loader(Path folder) {
    return LOADERS.computeIfAbsent(folder, Distribution::open);
  }

  private static ClassLoader open(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      List<Path> jars = files.sorted().toList();
      URL[] addresses = new URL[jars.size()];
      for (int i = 0; i < addresses.length; i++) {
        addresses[i] = jars.get(i).toUri().toURL();
      }
      ClassLoader loader = new URLClassLoader(addresses, Distribution.class.getClassLoader());
      if (Training.IS_ON) {
        Training.load(jars, loader);
      }
      return loader;
    } catch (IOException failure) {
      throw TeckelException.failed(
          Diagnostic.error(ErrorCode.BACKEND, "the jars in `" + folder + "` cannot be read"),
          failure);
    }
  }
}
