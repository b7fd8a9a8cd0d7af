package dev.teckel.internal.cli;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The things that the command does. */
enum Verb {
  RUN(
      "Run a pipeline, and publish all of its outputs or none.",
      """
        teckel run orders.yaml
        teckel run orders.yaml prod.yaml --var DAY=2025-03-01 --report run.json
        teckel run orders.yaml --dry-run --only totals
      """),
  VALIDATE(
      "Report every error of a pipeline, without opening its data.",
      """
        teckel validate orders.yaml
        teckel validate orders.yaml --portable
      """),
  EXPLAIN(
      "Show a pipeline's assets, their dependencies and their order.",
      """
        teckel explain orders.yaml
        teckel explain orders.yaml --format mermaid
        teckel explain orders.yaml --sql
      """),
  BACKENDS(
      "List the backends, or install the engine of one.",
      """
        teckel backends
        teckel backends install polars
      """),
  SERVE(
      "Start a worker, which runs pipelines for gRPC and REST clients.",
      """
        teckel serve --root /data
        TECKEL_TOKEN=... teckel serve --host 0.0.0.0 --tls-cert cert.pem --tls-key key.pem --root /data
      """);

  private final String description;
  private final String examples;

  Verb(String description, String examples) {
    this.description = description;
    this.examples = examples;
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether it works on the files that follow it. */
  boolean takesPipeline() {
    return this == RUN || this == VALIDATE || this == EXPLAIN;
  }

  /** What follows it, before the options. */
  String operands() {
    return takesPipeline() ? " FILE..." : this == BACKENDS ? " [install NAME]" : "";
  }

  List<? extends Flag> options() {
    if (this == BACKENDS) {
      return List.of(Option.BACKEND_OPTION, Option.PLUGIN);
    }
    return this == SERVE
        ? List.of(ServeOption.values())
        : Arrays.stream(Option.values()).filter(option -> option.belongsTo(this)).toList();
  }

  String description() {
    return description;
  }

  String examples() {
    return examples;
  }
}
