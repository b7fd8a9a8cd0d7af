package dev.teckel.internal.connector;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ServiceLoader;

/** The connectors that there are, and where their code is found. */
enum ConnectorModule {
  JDBC("jdbc"),
  S3("s3"),
  DELTA("formats"),
  AVRO("formats"),
  ORC("formats");

  /** Those of the distribution's {@code connectors} that it needs. */
  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> folders;

  ConnectorModule(String... folders) {
    this.folders = List.of(folders);
  }

  /** The provider on the application's class path, or else the distribution's. */
  ConnectorProvider provider(ClassLoader application, Origin origin) {
    return find(application)
        .or(
            () ->
                Distribution.beside(folders.stream().map(name -> "connectors/" + name).toList())
                    .flatMap(this::find))
        .orElseThrow(
            () ->
                TeckelException.failed(
                    Diagnostic.error(
                            ErrorCode.UNSUPPORTED,
                            "asset `"
                                + origin.asset()
                                + "` needs the "
                                + this
                                + " connector, which is not installed")
                        .at(origin)
                        .withHelp("add `dev.teckel:teckel-" + this + "` to the class path")));
  }

  private Optional<ConnectorProvider> find(ClassLoader loader) {
    return ServiceLoader.load(ConnectorProvider.class, loader).stream()
        .map(ServiceLoader.Provider::get)
        .filter(provider -> provider.name().equals(toString()))
        .findFirst();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
