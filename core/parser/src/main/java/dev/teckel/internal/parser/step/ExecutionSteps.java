package dev.teckel.internal.parser.step;

import dev.teckel.internal.parser.lex.Quotes;
import dev.teckel.internal.parser.read.ExpressionValues;
import dev.teckel.internal.parser.read.Fields;
import dev.teckel.internal.parser.read.FormatFields;
import dev.teckel.internal.parser.read.Value;
import dev.teckel.internal.parser.read.YamlConstants;
import dev.teckel.internal.parser.substitution.Substituted;
import dev.teckel.internal.parser.substitution.TextPart;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.columns.Enrich;
import dev.teckel.model.source.execution.Coalesce;
import dev.teckel.model.source.execution.Custom;
import dev.teckel.model.source.execution.Hint;
import dev.teckel.model.source.execution.Repartition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The transformations that address the engine, a component or a service. */
final class ExecutionSteps {
  private static final List<String> METHODS = List.of("GET", "POST", "PUT");
  private static final int DEFAULT_TIMEOUT_MILLIS = 30_000;
  private static final int DEFAULT_RETRIES = 3;

  private ExecutionSteps() {}

  static Enrich enrich(Step step) {
    Fields fields = step.fields();
    AssetRef from = step.from();
    ColumnName key = step.column("keyColumn");
    return new Enrich(
        step.origin(),
        from,
        urlParts(fields.required("url"), key),
        fields
            .optional("method")
            .map(method -> method.choice(METHODS, Function.identity(), ErrorCode.INVALID_CHOICE))
            .orElse("GET"),
        key,
        step.column("responseColumn"),
        fields.optional("headers").map(headers -> headers.map(Value::text)).orElse(Map.of()),
        fields.choice("onError", Enrich.OnError.NULL),
        Duration.ofMillis(
            fields
                .optional("timeout")
                .map(millis -> YamlConstants.integer(millis.described("In milliseconds."), 1))
                .orElse(DEFAULT_TIMEOUT_MILLIS)),
        fields
            .optional("maxRetries")
            .map(retries -> YamlConstants.integer(retries, 0))
            .orElse(DEFAULT_RETRIES));
  }

  private static List<String> urlParts(Value url, ColumnName key) {
    List<String> parts = new ArrayList<>();
    StringBuilder part = new StringBuilder();
    for (Substituted.Piece piece :
        url.code(Quotes.Language.PLAIN, List.of("keyColumn", key.text()))
            .map(Substituted::pieces)
            .orElse(List.of())) {
      if (piece.part().kind() == TextPart.Kind.RESERVED) {
        parts.add(part.toString());
        part.setLength(0);
      } else {
        part.append(piece.text());
      }
    }
    parts.add(part.toString());
    FormatFields.requireHttp(url, parts.get(0));
    return parts;
  }

  static Repartition repartition(Step step) {
    return new Repartition(
        step.origin(), step.from(), partitions(step), step.optionalColumns("columns"));
  }

  static Coalesce coalesce(Step step) {
    return new Coalesce(step.origin(), step.from(), partitions(step));
  }

  private static int partitions(Step step) {
    return YamlConstants.integer(step.fields().required("numPartitions"), 1);
  }

  static Custom custom(Step step) {
    return new Custom(
        step.origin(),
        step.from(),
        step.fields().required("component").nonEmptyText(),
        step.fields().options());
  }

  static Hint hint(Step step) {
    return new Hint(
        step.origin(),
        step.from(),
        step.fields()
            .objects(
                "hints",
                hint -> {
                  Value name = hint.required("name");
                  return new Hint.Advice(
                      name.span(),
                      name.nonEmptyText(),
                      hint.list("parameters", ExpressionValues::expression));
                }));
  }
}
