package dev.teckel.internal.cli.args;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The things that the command does. */
public enum Verb {
  RUN(
      "Run a pipeline, and publish all of its outputs or none.",
      """
        teckel run orders.yaml
        teckel run orders.yaml prod.yaml --var DAY=2025-03-01 --report run.json
        teckel run orders.yaml --dry-run --only totals
        teckel run pipelines/ --env prod --only tag:daily
      """),
  VALIDATE(
      "Report every error of a pipeline, and check its columns against its inputs.",
      """
        teckel validate orders.yaml
        teckel validate orders.yaml --format json
        teckel validate orders.yaml --portable --inputs none
      """),
  EXPLAIN(
      "Show a pipeline's assets, their dependencies and their order.",
      """
        teckel explain orders.yaml
        teckel explain orders.yaml --format mermaid
        teckel explain orders.yaml --sql
      """),
  PREVIEW(
      "Show an asset's columns, types and first rows, and write nothing.",
      """
        teckel preview orders.yaml totals
        teckel preview orders.yaml totals -n 5 --var DAY=2025-03-01
      """),
  STATE(
      "Show which files and rows each incremental output has had.",
      """
        teckel state orders.yaml
        teckel state orders.yaml --format json
      """),
  DIFF(
      "Compare two datasets, or what a run would write with what is there.",
      """
        teckel diff old.parquet new.csv --key id
        teckel diff orders.yaml --only totals --format json
      """),
  INSPECT(
      "Show a data file's format, columns and size, as an input to paste.",
      """
        teckel inspect orders.csv
        teckel inspect orders.txt --option header=false
      """),
  INIT(
      "Start a pipeline from a data file.",
      """
        teckel init orders.csv
        teckel init 'logs/*.json' --output logs.yaml
      """),
  TEST(
      "Run the tests of pipelines, which are files named *.test.yaml.",
      """
        teckel test
        teckel test tests/ -k refund --backend polars --junit tests.xml
      """),
  LINEAGE(
      "Show where each column comes from, and what a change would affect.",
      """
        teckel lineage orders.yaml --upstream totals.amount
        teckel lineage orders.yaml --downstream orders.status --format json
      """),
  DOCS(
      "Write a pipeline's graph, columns, checks and lineage as one HTML page.",
      """
        teckel docs orders.yaml
        teckel docs orders.yaml --report run.json --output site/index.html
      """),
  VACUUM(
      "Remove the files that only old versions of a Delta table need.",
      """
        teckel vacuum out/orders --dry-run
        teckel vacuum s3://lake/orders --retain 30d
      """),
  LSP(
      "Serve an editor with diagnostics, completion, hover and definitions.",
      """
        teckel lsp
        teckel lsp --env dev --var DAY=2025-03-01
      """),
  SCHEMA(
      "Print the JSON Schema of a pipeline, for editors.",
      """
        teckel schema > teckel.schema.json
      """),
  COMPLETION(
      "Print completion for bash and zsh.",
      """
        eval "$(teckel completion)"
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

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether it works on the files that follow it. */
  public boolean takesPipeline() {
    return this == RUN
        || this == VALIDATE
        || this == EXPLAIN
        || this == PREVIEW
        || this == STATE
        || this == DIFF
        || this == LINEAGE
        || this == DOCS;
  }

  /** Whether it also works on a folder of pipelines. */
  public boolean takesProject() {
    return this == RUN || this == VALIDATE || this == EXPLAIN || this == LINEAGE || this == DOCS;
  }

  /** Whether a word names a verb that is likely to start a backend. */
  public static boolean opensData(String word) {
    for (Verb verb : values()) {
      if (verb.word().equals(word)) {
        return verb != EXPLAIN
            && verb != BACKENDS
            && verb != SCHEMA
            && verb != COMPLETION
            && verb != VACUUM;
      }
    }
    return false;
  }

  /** What follows it before the options, if anything does. */
  Optional<CommandOperands> operands() {
    return switch (this) {
      case RUN, VALIDATE, EXPLAIN, LINEAGE, DOCS -> Optional.of(CommandOperands.PROJECT);
      case STATE -> Optional.of(CommandOperands.PIPELINE);
      case PREVIEW -> Optional.of(CommandOperands.PIPELINE_AND_ASSET);
      case DIFF -> Optional.of(CommandOperands.COMPARED);
      case INSPECT, INIT -> Optional.of(CommandOperands.DATA);
      case TEST -> Optional.of(CommandOperands.TESTS);
      case VACUUM -> Optional.of(CommandOperands.TABLE);
      case BACKENDS -> Optional.of(CommandOperands.INSTALLATION);
      case COMPLETION -> Optional.of(CommandOperands.SHELL);
      case LSP, SCHEMA, SERVE -> Optional.empty();
    };
  }

  public List<Option> options() {
    return Arrays.stream(Option.values()).filter(option -> option.belongsTo(this)).toList();
  }

  String description() {
    return description;
  }

  String examples() {
    return examples;
  }
}
