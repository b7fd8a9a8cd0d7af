package dev.teckel.internal.runtime.metadata;

import dev.teckel.model.Pipeline;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.rows.Split;
import java.util.LinkedHashMap;
import java.util.Map;

/** Names the operation behind each asset, as the document does. */
public final class Operations {
  private Operations() {}

  /** The operation of every asset that is no input, in the document's order. */
  public static Map<String, String> of(Pipeline pipeline) {
    Map<String, String> operations = new LinkedHashMap<>();
    for (Source step : pipeline.transformations()) {
      if (step instanceof Split split) {
        operations.put(split.pass().name(), step.operation());
        operations.put(split.fail().name(), step.operation());
      } else {
        operations.put(step.name(), step.operation());
      }
    }
    return operations;
  }
}
