package dev.teckel.internal.bridge;

import dev.teckel.backend.BackendProvider;
import dev.teckel.internal.bridge.process.Installation;
import dev.teckel.internal.bridge.process.Installer;
import dev.teckel.internal.bridge.process.PythonPackage;
import dev.teckel.internal.runtime.Installable;
import java.util.Map;
import java.util.function.Consumer;

/** The provider of a backend whose engine is a Python package. */
public abstract class BridgeProvider implements BackendProvider, Installable {
  protected abstract PythonPackage engine();

  @Override
  public final String name() {
    return engine().name();
  }

  @Override
  public final String state(Map<String, String> options, Map<String, String> environment) {
    return Installation.describe(engine(), options, environment);
  }

  @Override
  public final boolean isInstalled(Map<String, String> options, Map<String, String> environment) {
    return Installation.works(engine(), options, environment);
  }

  @Override
  public final void install(
      Map<String, String> options, Map<String, String> environment, Consumer<String> progress) {
    new Installer(engine(), options, environment, progress).install();
  }
}
