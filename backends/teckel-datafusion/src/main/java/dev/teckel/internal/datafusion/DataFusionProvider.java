package dev.teckel.internal.datafusion;

import dev.teckel.backend.Backend;
import dev.teckel.backend.BackendContext;
import dev.teckel.backend.BackendProvider;
import dev.teckel.internal.bridge.BridgeEngine;
import dev.teckel.internal.plan.run.PlanBackend;

/** Opens the DataFusion backend. */
public final class DataFusionProvider implements BackendProvider {
  @Override
  public String name() {
    return DataFusionTranslator.PACKAGE.name();
  }

  @Override
  public Backend<?> open(BackendContext context) {
    return new PlanBackend(new BridgeEngine(new DataFusionTranslator(), context), context);
  }
}
