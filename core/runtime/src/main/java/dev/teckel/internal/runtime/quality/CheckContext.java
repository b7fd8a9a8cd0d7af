package dev.teckel.internal.runtime.quality;

import dev.teckel.backend.Backend;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Origin;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * What checks need of the run that they are part of.
 *
 * @param frames every asset computed so far, by name
 * @param inputs the inputs that the run reads
 * @param isIncrement tells the assets that have only new rows
 */
public record CheckContext<F>(
    Backend<F> backend,
    RunContext context,
    Map<String, F> frames,
    List<InputSource> inputs,
    Predicate<String> isIncrement) {

  /** An asset that has been computed, with what the steps applied to it are blamed on. */
  public NamedFrame<F> frame(String asset, Origin origin) {
    return new NamedFrame<>(
        backend, origin, asset, Objects.requireNonNull(frames.get(asset), asset));
  }
}
