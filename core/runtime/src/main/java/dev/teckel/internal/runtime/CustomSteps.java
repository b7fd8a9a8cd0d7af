package dev.teckel.internal.runtime;

import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.model.source.execution.Custom;

/** Applies the components that {@code custom} steps name. */
public interface CustomSteps {
  <F> F apply(Custom step, NamedFrame<F> source);
}
