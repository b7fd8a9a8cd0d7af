package dev.teckel.internal.io.read.json;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.io.read.Problems;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;

/**
 * Counts distinct keys at every depth, so that objects whose keys are data cannot fill the memory.
 */
final class FieldBudget {
  private final Origin origin;
  private int fields;

  FieldBudget(Origin origin) {
    this.origin = origin;
  }

  void spend() {
    if (++fields > Limits.COLUMNS) {
      throw TeckelException.failed(
          Problems.error(
                  origin, ErrorCode.LIMIT, "has more than " + Limits.COLUMNS + " different keys")
              .withHelp("declare a `schema`, with a map for an object whose keys are data"));
    }
  }
}
