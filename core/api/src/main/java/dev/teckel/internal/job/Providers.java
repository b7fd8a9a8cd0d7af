package dev.teckel.internal.job;

import dev.teckel.backend.BackendProvider;
import dev.teckel.model.diagnostic.ErrorCode;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The backends that a long-lived process can open: on its class path, in plugins, and installed.
 */
public final class Providers {
  private final Plugins plugins;
  private final List<BackendProvider> loaded;

  /** The plugins stay open as long as the process. */
  public Providers(List<Path> plugins) {
    this.plugins = new Plugins(plugins);
    loaded = this.plugins.services(BackendProvider.class, ErrorCode.BACKEND);
  }

  /** The classes of the application and of the plugins. */
  public ClassLoader loader() {
    return plugins.loader();
  }

  /** Their names, in lower case and in order. */
  public List<String> names() {
    return Stream.concat(
            loaded.stream().map(BackendProvider::name), InstalledBackends.names().stream())
        .map(name -> name.toLowerCase(Locale.ROOT))
        .distinct()
        .sorted()
        .toList();
  }

  public Optional<BackendProvider> find(String name) {
    return loaded.stream()
        .filter(provider -> provider.name().equalsIgnoreCase(name))
        .findFirst()
        .or(() -> InstalledBackends.find(name));
  }
}
