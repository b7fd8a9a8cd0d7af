package dev.teckel.internal.datafusion;

import dev.teckel.backend.Backend;
import dev.teckel.backend.BackendContext;
import dev.teckel.internal.bridge.BridgeEngine;
import dev.teckel.internal.bridge.BridgeProvider;
import dev.teckel.internal.bridge.process.PythonPackage;
import dev.teckel.internal.execution.PlanBackend;

/** Opens the DataFusion backend. */
public final class DataFusionProvider extends BridgeProvider {
  @Override
  protected PythonPackage engine() {
    return DataFusionTranslator.PACKAGE;
  }

  @Override
  public Backend<?> open(BackendContext context) {
    return new PlanBackend(new BridgeEngine(new DataFusionTranslator(), context), context);
  }
}
