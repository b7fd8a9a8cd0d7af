package dev.teckel.internal.polars;

import dev.teckel.backend.Backend;
import dev.teckel.backend.BackendContext;
import dev.teckel.backend.BackendProvider;
import dev.teckel.internal.bridge.BridgeEngine;
import dev.teckel.internal.plan.run.PlanBackend;

/** Opens the Polars backend. */
public final class PolarsProvider implements BackendProvider {
  @Override
  public String name() {
    return PolarsTranslator.PACKAGE.name();
  }

  @Override
  public Backend<?> open(BackendContext context) {
    return new PlanBackend(new BridgeEngine(new PolarsTranslator(), context), context);
  }
}
