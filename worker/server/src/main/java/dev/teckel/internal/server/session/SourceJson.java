package dev.teckel.internal.server.session;

import dev.teckel.internal.job.CatalogueCalls;
import dev.teckel.internal.parser.PipelineParser;
import dev.teckel.internal.parser.input.Document;
import dev.teckel.internal.parser.input.ParseOptions;
import dev.teckel.internal.protocol.json.ModelJson;
import dev.teckel.internal.runtime.json.JsonTree;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.columns.Enrich;
import dev.teckel.model.source.execution.Custom;
import dev.teckel.model.source.rows.Assertion;
import dev.teckel.model.source.rows.Split;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code source_json}: a step as a document has it, or the tree that a parser made of one.
 */
final class SourceJson {
  private static final String FIELD = "source_json";

  private SourceJson() {}

  /**
   * @param inputs the names of the assets that have handles
   */
  static Source read(String json, String asset, Set<String> inputs) {
    if (!(ModelJson.parse(FIELD, json) instanceof Map<?, ?> envelope)
        || !(envelope.get("version") instanceof BigDecimal version)) {
      throw malformed("has no `version`");
    }
    if (version.compareTo(BigDecimal.valueOf(ModelJson.VERSION)) != 0) {
      throw TeckelException.invalid(
          Diagnostic.error(
                  ErrorCode.VERSION,
                  "`"
                      + FIELD
                      + "` is of version "
                      + version
                      + ", and this worker reads version "
                      + ModelJson.VERSION)
              .withHelp("run the same version of Teckel on both sides"));
    }
    if (envelope.size() == 2 && envelope.containsKey("tree")) {
      return runnable(
          ModelJson.PLAIN.fromTree(FIELD + ".tree", envelope.get("tree"), Source.class));
    }
    if (envelope.size() == 2 && envelope.get("step") instanceof Map<?, ?> step) {
      return runnable(parse(step, asset, inputs));
    }
    throw malformed("needs either `step` or `tree` beside its `version`");
  }

  /** The step is set in a document of its own, so it has a document's defaults and errors. */
  static Source parse(Map<?, ?> step, String asset, Set<String> inputs) {
    if (inputs.isEmpty()) {
      throw malformed("comes without `input_handles`");
    }
    Map<Object, @Nullable Object> named = new LinkedHashMap<>();
    named.put("name", asset.isEmpty() ? "result" : asset);
    step.forEach(named::put);
    String line = "  - " + JsonTree.write(named);
    String document =
        String.join(
            "\n",
            "transformation:",
            line,
            "version: '3.0'",
            "input: " + JsonTree.write(inputs.stream().map(SourceJson::endpoint).toList()),
            "output: "
                + JsonTree.write(inputs.stream().limit(1).map(SourceJson::endpoint).toList()));

    return PipelineParser.parse(
            List.of(new Document(FIELD, document.replace("$", "$$"))),
            new ParseOptions(
                Map.of(), Map.of(), (alias, scope, key) -> Optional.empty(), new CatalogueCalls()))
        .pipeline()
        .transformations()
        .get(0);
  }

  private static Map<String, String> endpoint(String name) {
    return Map.of("name", name, "format", "parquet", "path", "handle");
  }

  private static Source runnable(Source step) {
    if (step instanceof Split
        || step instanceof Assertion
        || step instanceof Enrich
        || step instanceof Custom) {
      throw TeckelException.invalid(
          Diagnostic.error(
                  ErrorCode.UNSUPPORTED,
                  "asset `"
                      + step.name()
                      + "` is a `"
                      + step.operation()
                      + "`, which is no step of an engine")
              .at(step.origin())
              .withHelp("send the whole pipeline as a job"));
    }
    return step;
  }

  private static TeckelException malformed(String fault) {
    return TeckelException.invalid(
        Diagnostic.error(ErrorCode.FIELD, "`" + FIELD + "` " + fault)
            .withHelp(
                "write it as {\"version\": 1, \"step\": {\"where\": {\"from\": \"orders\", \"filter\": \"amount > 0\"}}}"));
  }
}
