package dev.teckel.internal.bridge.process;

import dev.teckel.internal.plan.host.HostFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Answers the child's calls of functions that Java computes. */
final class HostCalls {
  private HostCalls() {}

  static Map<String, Object> answer(Map<?, ?> call) {
    HostFunction function = HostFunction.valueOf(Wire.string(call.get("function")));
    List<List<?>> columns =
        Wire.list(call.get("columns")).stream().<List<?>>map(Wire::list).toList();
    int rows =
        columns.stream().mapToInt(List::size).filter(size -> size != 1).findFirst().orElse(1);
    List<@Nullable Object> values = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      List<String> arguments = new ArrayList<>();
      for (List<?> column : columns) {
        if (column.get(column.size() == 1 ? 0 : row) instanceof String argument) {
          arguments.add(argument);
        }
      }
      values.add(arguments.size() < columns.size() ? null : function.apply(arguments).orElse(null));
    }
    return Map.of("call", Wire.number(call.get("call")), "values", values);
  }
}
