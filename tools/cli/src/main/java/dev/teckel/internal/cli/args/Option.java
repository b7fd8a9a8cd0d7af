package dev.teckel.internal.cli.args;

import java.util.EnumSet;
import java.util.List;
import picocli.CommandLine.Model.OptionSpec;

/**
 * The options, in the order in which help lists them. One that names no verb belongs to all that
 * take a pipeline.
 */
public enum Option implements Flag {
  VAR("K=V", "Set a variable. Repeatable."),
  VARS("FILE", "Read variables from K=V lines, or a YAML or JSON mapping. Repeatable."),
  ENV("NAME", "Take variables from this one of the document's environments."),
  SECRETS_DIR("DIR", "Read each secret from the file DIR/scope/key."),
  BASE("DIR", "Start the pipeline's relative paths here, not in the working directory."),
  ROOT("DIR", "Refuse every path outside this folder. Repeatable."),
  BACKEND("NAME", "Use this backend, whatever config.backend says. Default: duckdb."),
  BACKEND_OPTION("K=V", "Pass an option to the backend. Repeatable."),
  MEMORY("SIZE", "Spill to disk beyond this much memory, as in 512M or 4G."),
  THREADS("N", "Use this many threads, not every core."),
  PLUGIN("JAR", "Load components and backends from a jar. Repeatable."),
  NOW(
      "INSTANT",
      "Fix the run's clock, as in 2025-03-01T06:00:00Z.",
      Verb.RUN,
      Verb.DIFF,
      Verb.EXPLAIN,
      Verb.PREVIEW),
  ONLY(
      "ASSET",
      "Write only the outputs of this asset, glob or tag:NAME. Repeatable.",
      Verb.RUN,
      Verb.DIFF),
  FULL_REFRESH("", "Write incremental outputs anew, whatever they have had.", Verb.RUN),
  EACH(
      "K=VALUES",
      "Run once for each value, as in DAY=2025-03-01..2025-03-31 or N=1,5,9.",
      Verb.RUN),
  DRY_RUN("", "Compute and check, but publish nothing and run no hook.", Verb.RUN),
  REPORT("FILE", "Write a JSON report, also when the run fails.", Verb.RUN),
  PROFILE("", "Show where the time went, by asset.", Verb.RUN),
  WARNINGS_AS_ERRORS(
      "", "Fail on any warning, before anything is published.", Verb.RUN, Verb.VALIDATE),
  PORTABLE("", "Fail on any use of something beyond the specification.", Verb.VALIDATE),
  FORMAT("FORMAT", "One of text, mermaid, dot and json. Default: text.", Verb.EXPLAIN),
  PLAN("", "Open the inputs, and show the compiled program.", Verb.EXPLAIN),
  SQL("", "Open the inputs, and show what the engine would be sent.", Verb.EXPLAIN),
  QUIET("", "Print only warnings and errors."),
  VERBOSE("", "Also print the library's log.");

  private final String label;
  private final String description;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<Verb> verbs;

  Option(String label, String description, Verb... verbs) {
    this.label = label;
    this.description = description;
    this.verbs = List.of(verbs);
  }

  @Override
  public String flag() {
    return Flag.named(this);
  }

  public boolean belongsTo(Verb verb) {
    return verbs.isEmpty() ? verb.takesPipeline() : verbs.contains(verb);
  }

  @Override
  public OptionSpec spec() {
    boolean repeatable = EnumSet.of(VAR, VARS, ROOT, BACKEND_OPTION, PLUGIN, ONLY).contains(this);
    return Flag.spec(flag(), label, description, repeatable);
  }
}
