package dev.teckel.internal.execution.increment;

import dev.teckel.internal.files.write.Codec;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An output as one run writes it. */
final class OutputWrites {
  private OutputWrites() {}

  static OutputSource appending(OutputSource output) {
    return copy(output, WriteMode.APPEND, without(output, "overwriteSchema"));
  }

  static OutputSource overwriting(OutputSource output) {
    return copy(output, WriteMode.OVERWRITE, without(output, "mergeSchema"));
  }

  static OutputSource replacing(OutputSource output, String condition) {
    Map<String, String> options = without(output, "overwriteSchema");
    options.put("replaceWhere", condition);
    return copy(output, WriteMode.OVERWRITE, options);
  }

  static OutputSource partitionedBy(OutputSource output, String columns) {
    Map<String, String> options = without(output, "partitionBy");
    options.put("partitionBy", columns);
    return copy(output, output.mode(), options);
  }

  static OutputSource at(OutputSource output, Path path) {
    return output.withPath(path.toString());
  }

  private static Map<String, String> without(OutputSource output, String option) {
    Map<String, String> options = new LinkedHashMap<>(output.options());
    options.keySet().removeIf(option::equalsIgnoreCase);
    return options;
  }

  private static OutputSource copy(
      OutputSource output, WriteMode mode, Map<String, String> options) {
    return output.with(mode, options);
  }

  /** Whether rows can be added to it, as they cannot to one file of text in zstd. */
  static boolean takesAppends(OutputSource output) {
    if (Stream.of("csv", "json").noneMatch(output.format()::equalsIgnoreCase)) {
      return true;
    }
    WriteOptions options = WriteOptions.of(output);
    return options.isFolder() || options.codec() != Codec.ZSTD;
  }

  /** The same columns without rows, for which no file is read. */
  static Relation noRows(Relation frame) {
    List<Symbol> symbols = frame.columns().symbols().stream().distinct().toList();
    List<Scalar> nulls = symbols.stream().map(symbol -> Scalars.nullOf(symbol.type())).toList();
    return Relation.of(
        new Plan.Filter(new Plan.Values(symbols, List.of(nulls)), Scalars.FALSE),
        frame.columns().all(),
        List.of());
  }
}
