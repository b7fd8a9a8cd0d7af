package dev.teckel.internal.engine;

import dev.teckel.internal.engine.steps.NamedFrame;
import dev.teckel.model.source.execution.Custom;

/** Applies the components that {@code custom} steps name. */
public interface CustomSteps {
  <F> F apply(Custom step, NamedFrame<F> source);
}
