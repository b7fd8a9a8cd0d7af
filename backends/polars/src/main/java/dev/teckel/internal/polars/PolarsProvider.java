package dev.teckel.internal.polars;

import dev.teckel.backend.Backend;
import dev.teckel.backend.BackendContext;
import dev.teckel.internal.bridge.BridgeEngine;
import dev.teckel.internal.bridge.BridgeProvider;
import dev.teckel.internal.bridge.process.PythonPackage;
import dev.teckel.internal.execution.PlanBackend;

/** Opens the Polars backend. */
public final class PolarsProvider extends BridgeProvider {
  @Override
  protected PythonPackage engine() {
    return PolarsTranslator.PACKAGE;
  }

  @Override
  public Backend<?> open(BackendContext context) {
    return new PlanBackend(new BridgeEngine(new PolarsTranslator(), context), context);
  }
}
