package dev.teckel.internal.files.read.dataset;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A column that is text because no type held all of it. Whether it is {@link NearlyTyped} may take
 * another pass to tell, so that is asked only of a column that something orders.
 */
public final class InferredText {
  private final Origin input;
  private final String column;
  private @Nullable Supplier<Optional<NearlyTyped>> census;
  private Optional<NearlyTyped> verdict = Optional.empty();

  public InferredText(Origin input, String column, Supplier<Optional<NearlyTyped>> census) {
    this.input = input;
    this.column = column;
    this.census = census;
  }

  public String column() {
    return column;
  }

  public synchronized Optional<NearlyTyped> nearlyTyped() {
    if (census != null) {
      verdict = census.get();
      census = null;
    }
    return verdict;
  }

  /** Refuses to order the column at a place, if the order of its text is not that of its values. */
  public void requireOrder(Origin at) {
    Optional<NearlyTyped> doubt = nearlyTyped();
    if (doubt.isPresent()) {
      throw TeckelException.failed(
          Diagnostic.error(
                  ErrorCode.DATA,
                  "asset `" + at.asset() + "` would order " + doubt.get().kind() + " as text")
              .at(at)
              .withNote("input `" + input.asset() + "` " + doubt.get().keeps(column))
              .withHelp(
                  doubt.get().remedy()
                      + "; to order them as text, declare `"
                      + column
                      + " string` in the input's `schema`"));
    }
  }
}
