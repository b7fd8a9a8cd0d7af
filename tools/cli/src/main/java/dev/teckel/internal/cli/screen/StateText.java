package dev.teckel.internal.cli.screen;

import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** What {@code teckel state} prints for people. */
public final class StateText {
  private StateText() {}

  public static String of(List<?> outputs) {
    StringJoiner lines =
        new StringJoiner("\n").setEmptyValue("the pipeline has no incremental output");
    for (Object each : outputs) {
      Map<?, ?> output = (Map<?, ?>) each;
      lines.add(output.get("asset") + " at " + output.get("path") + ": " + condition(output));
      if (output.get("inputs") instanceof List<?> inputs) {
        inputs.forEach(input -> lines.add("  " + input((Map<?, ?>) input)));
      }
    }
    return lines.toString().replaceAll("[\\p{Cc}&&[^\n]]", " ");
  }

  private static String condition(Map<?, ?> output) {
    return switch (String.valueOf(output.get("state"))) {
      case "none" -> "no state, so the next run starts afresh";
      case "unreadable" -> "its state cannot be read";
      case "changed" -> "something else has changed it since its last run";
      default -> "as its last run left it";
    };
  }

  private static String input(Map<?, ?> input) {
    String had = "no file";
    if (input.get("cursor") != null) {
      had = "rows up to " + input.get("cursor") + " = " + input.get("value");
    } else if (input.get("files") instanceof List<?> files && !files.isEmpty()) {
      had =
          (files.size() == 1 ? "1 file, " : files.size() + " files, the last of them ")
              + files.get(files.size() - 1);
    }
    return input.get("name") + ": " + had;
  }
}
