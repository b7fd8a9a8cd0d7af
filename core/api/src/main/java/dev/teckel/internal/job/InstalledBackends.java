package dev.teckel.internal.job;

import dev.teckel.backend.BackendProvider;
import dev.teckel.internal.connector.Distribution;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * The backends of a distribution that are kept off the class path, each in a folder of its name, so
 * that their many jars cost other runs nothing.
 */
public final class InstalledBackends {
  private InstalledBackends() {}

  static List<String> names() {
    return Distribution.backends()
        .map(folder -> folder.toFile().list())
        .map(List::of)
        .orElse(List.of());
  }

  static Optional<BackendProvider> find(String name) {
    return names().stream()
        .filter(name::equalsIgnoreCase)
        .map(folder -> Distribution.backends().orElseThrow().resolve(folder))
        .flatMap(
            folder ->
                ServiceLoader.load(BackendProvider.class, Distribution.loader(List.of(folder)))
                    .stream())
        .map(ServiceLoader.Provider::get)
        .filter(provider -> provider.name().equalsIgnoreCase(name))
        .findFirst();
  }
}
