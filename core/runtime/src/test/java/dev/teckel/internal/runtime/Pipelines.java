package dev.teckel.internal.runtime;

import dev.teckel.internal.parser.PipelineParser;
import dev.teckel.internal.parser.input.CallCheck;
import dev.teckel.internal.parser.input.Document;
import dev.teckel.internal.parser.input.ParseOptions;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expr;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Parses the small documents of tests. */
public final class Pipelines {
  private Pipelines() {}

  public static Pipeline parse(String yaml) {
    CallCheck anyCall =
        new CallCheck() {
          @Override
          public Optional<Diagnostic> check(Expr.Call call, Origin origin) {
            return Optional.empty();
          }

          @Override
          public boolean isExtension(String function) {
            return false;
          }
        };
    ParseOptions options =
        new ParseOptions(Map.of(), Map.of(), (alias, scope, key) -> Optional.empty(), anyCall);
    return PipelineParser.parse(
            List.of(new Document("pipeline.yaml", "version: \"3.0\"\n" + yaml)), options)
        .pipeline();
  }

  /**
   * A pipeline with the inputs {@code a} and {@code b}, these steps, and an output of {@code z}.
   */
  public static Pipeline withSteps(String... steps) {
    return parse(
        """
        input:
          - {name: a, format: csv, path: a.csv, tags: [raw], columns: [{name: email, tags: [pii]}]}
          - {name: b, format: csv, path: b.csv, tags: [cheap]}
        output:
          - {name: z, format: csv, path: z.csv}
        transformation:
        """
            + Stream.of(steps).map(step -> "  - {" + step + "}\n").collect(Collectors.joining()));
  }
}
