package dev.teckel.spi;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.Origin;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What a run gives its connectors. */
public interface ConnectorContext {
  /** The folder in which relative paths start. */
  Path baseDirectory();

  /** The folders that every local path must lie in; empty if there is no such limit. */
  List<Path> roots();

  /** Whether places that are no local files may be used. */
  boolean allowsUris();

  Map<String, String> environment();

  /** The classes of the application and of its plugins. */
  ClassLoader plugins();

  /** Passes a warning or a note to the user. */
  void report(Diagnostic diagnostic);

  /** A new, empty folder, which is removed after the run. */
  Path folder() throws IOException;

  /** Fails once the run is cancelled, unless it is committing. Long loops call it. */
  void checkCancelled();

  /** Does independent work side by side, such as the transfer of objects. */
  <T> void forEach(List<T> items, Consumer<T> work);

  /** The run's connector of another name, such as that of a store, which an asset needs. */
  Connector connector(String name, Origin origin);
}
