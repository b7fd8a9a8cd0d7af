package dev.teckel.internal.connector;

import dev.teckel.internal.common.Fact;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.ConnectorProvider;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;

/** Finds the provider of a connector: on the application's class path, or in the distribution. */
final class ConnectorRegistry {
  /** The connectors that ship, each with its folder in the distribution's {@code connectors}. */
  private static final Map<String, String> SHIPPED =
      Map.ofEntries(
          Map.entry("jdbc", "jdbc"),
          Map.entry("s3", "s3"),
          Map.entry("rest", "rest"),
          Map.entry("delta", "formats"),
          Map.entry("avro", "formats"),
          Map.entry("orc", "formats"),
          Map.entry("iceberg", "formats"),
          Map.entry("excel", "excel"),
          Map.entry("xml", "xml"),
          Map.entry("bzip2", "compression"),
          Map.entry("xz", "compression"));

  private ConnectorRegistry() {}

  /** Gives nothing for a name that nobody has, and fails for one of ours that is not installed. */
  static Optional<ConnectorProvider> find(String name, ClassLoader application, Origin origin) {
    Optional<ConnectorProvider> own = in(application, name);
    if (own.isPresent() || !SHIPPED.containsKey(name)) {
      return own;
    }
    Optional<ConnectorProvider> shipped =
        Distribution.beside("connectors/" + SHIPPED.get(name)).flatMap(loader -> in(loader, name));
    if (shipped.isEmpty()) {
      String artifact = "formats".equals(SHIPPED.get(name)) ? name : SHIPPED.get(name);
      throw Fact.MISSING_JAR.add(
          Problems.failed(
              origin,
              ErrorCode.UNSUPPORTED,
              "needs the " + name + " connector, which is not installed",
              "add `dev.teckel:teckel-" + artifact + "` to the class path"),
          name);
    }
    return shipped;
  }

  /** The provider that a document names by its class; nothing if there is no such class. */
  static Optional<ConnectorProvider> ofClass(String name, ClassLoader application, Origin origin) {
    try {
      // No code of a class runs before it is known to be a provider.
      return Optional.of(
          Class.forName(name, false, application)
              .asSubclass(ConnectorProvider.class)
              .getConstructor()
              .newInstance());
    } catch (ClassNotFoundException absent) {
      return Optional.empty();
    } catch (ReflectiveOperationException | ClassCastException | LinkageError unusable) {
      throw TeckelException.failed(
          Diagnostic.error(
                  ErrorCode.UNSUPPORTED,
                  "asset `" + origin.asset() + "` cannot use `" + name + "` as its format")
              .at(origin)
              .withHelp(
                  "name a public class that implements `dev.teckel.spi.ConnectorProvider`, and has a public constructor without parameters"),
          unusable);
    }
  }

  private static Optional<ConnectorProvider> in(ClassLoader loader, String name) {
    return ServiceLoader.load(ConnectorProvider.class, loader).stream()
        .map(ServiceLoader.Provider::get)
        .filter(provider -> provider.name().equals(name))
        .findFirst();
  }
}
