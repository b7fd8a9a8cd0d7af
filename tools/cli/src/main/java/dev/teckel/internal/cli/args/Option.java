package dev.teckel.internal.cli.args;

import static dev.teckel.internal.cli.args.Verb.DIFF;
import static dev.teckel.internal.cli.args.Verb.DOCS;
import static dev.teckel.internal.cli.args.Verb.EXPLAIN;
import static dev.teckel.internal.cli.args.Verb.INIT;
import static dev.teckel.internal.cli.args.Verb.INSPECT;
import static dev.teckel.internal.cli.args.Verb.LINEAGE;
import static dev.teckel.internal.cli.args.Verb.LSP;
import static dev.teckel.internal.cli.args.Verb.PREVIEW;
import static dev.teckel.internal.cli.args.Verb.RUN;
import static dev.teckel.internal.cli.args.Verb.SERVE;
import static dev.teckel.internal.cli.args.Verb.STATE;
import static dev.teckel.internal.cli.args.Verb.TEST;
import static dev.teckel.internal.cli.args.Verb.VACUUM;
import static dev.teckel.internal.cli.args.Verb.VALIDATE;

import java.util.List;
import java.util.Set;
import picocli.CommandLine.Model.OptionSpec;

/** The options of every command, in the order in which help lists them. */
public enum Option {
  // A tool's own options lead its help.
  INPUTS(
      "--inputs WHICH",
      "Open none, local (files on this machine) or all. Default: local.",
      VALIDATE,
      LINEAGE,
      DOCS),
  AS_JSON(
      "--format FORMAT", "One of text and json. Default: text.", VALIDATE, LINEAGE, STATE, DIFF),
  ROWS("-n --rows N", "Show this many rows. Default: 20.", PREVIEW),
  SHOW_PII("--show-pii", "Show the values of columns that are tagged pii.", PREVIEW, DIFF),
  KEY("--key COLUMNS...", "Pair the rows by these columns, with commas between them.", DIFF),
  IGNORE("--ignore COLUMNS...", "Leave these columns out.", DIFF),
  TOLERANCE(
      "--tolerance SHARE",
      "Let the doubles of paired rows differ by this share, such as 1e-9.",
      DIFF),
  EXAMPLES("-n --rows N", "Show this many rows of each kind. Default: 5.", DIFF),
  BOTH_OPTION(
      "--option K=V...", "Read both datasets with this option, or this format. Repeatable.", DIFF),
  OLD_OPTION("--old-option K=V...", "The same for the first dataset alone.", DIFF),
  NEW_OPTION("--new-option K=V...", "The same for the second dataset alone.", DIFF),
  FILE_FORMAT("--format FORMAT", "Read this format, whatever the file looks like.", INSPECT, INIT),
  READ_OPTION("--option K=V...", "Read with this option of an input. Repeatable.", INSPECT, INIT),
  PIPELINE_FILE(
      "-o --output FILE", "Write the pipeline here. Default: the data's name, with .yaml.", INIT),
  FILTER(
      "-k --filter TEXT", "Run only the tests with this text in their name or their file's.", TEST),
  JUNIT("--junit FILE", "Also write the results as JUnit XML.", TEST),
  UPSTREAM("--upstream NAME", "Show what an asset, asset.column or exposure comes from.", LINEAGE),
  DOWNSTREAM("--downstream NAME", "Show what depends on an asset or asset.column.", LINEAGE),
  PAGE_FILE(
      "-o --output FILE", "Write the page here. Default: the pipeline's name, with .html.", DOCS),
  LAST_RUN("--report FILE", "Show the row counts and check results of this report of a run.", DOCS),
  RETAIN(
      "--retain TIME",
      "Keep the versions of this long, such as 30d or 12h. Default: 7d, or the table's own if longer.",
      VACUUM),
  LIST_ONLY("--dry-run", "List the files, and remove none.", VACUUM),
  STORE_OPTION("--option K=V...", "Reach the bucket with this option. Repeatable.", VACUUM),
  STDIO("--stdio", "Talk over standard input and output, which is the only way.", LSP),

  VAR("--var K=V...", "Set a variable. Repeatable."),
  VARS("--vars FILE...", "Read variables from K=V lines, or a YAML or JSON mapping. Repeatable."),
  ENV("--env NAME", "Take variables from this one of the document's environments."),
  SECRETS_DIR("--secrets-dir DIR", "Read each secret from the file DIR/scope/key."),
  BASE("--base DIR", "Start the pipeline's relative paths here, not in the working directory."),
  ROOT("--root DIR...", "Refuse every path outside this folder. Repeatable."),
  BACKEND("--backend NAME", "Use this backend, whatever config.backend says. Default: duckdb."),
  BACKEND_OPTION("--backend-option K=V...", "Pass an option to the backend. Repeatable."),
  MEMORY("--memory SIZE", "Spill to disk beyond this much memory, as in 512M or 4G."),
  THREADS("--threads N", "Use this many threads, not every core."),
  PLUGIN("--plugin JAR...", "Load components and backends from a jar. Repeatable."),
  NOW(
      "--now INSTANT",
      "Fix the run's clock, as in 2025-03-01T06:00:00Z.",
      RUN,
      DIFF,
      EXPLAIN,
      PREVIEW),
  ONLY(
      "--only ASSET...",
      "Write only the outputs of this asset, glob or tag:NAME. Repeatable.",
      RUN,
      DIFF),
  FULL_REFRESH("--full-refresh", "Write incremental outputs anew, whatever they have had.", RUN),
  EACH(
      "--each K=VALUES",
      "Run once for each value, as in DAY=2025-03-01..2025-03-31 or N=1,5,9.",
      RUN),
  DRY_RUN("--dry-run", "Compute and check, but publish nothing and run no hook.", RUN),
  REPORT("--report FILE", "Write a JSON report, also when the run fails.", RUN),
  PROFILE("--profile", "Show where the time went, by asset.", RUN),
  WARNINGS_AS_ERRORS(
      "--warnings-as-errors", "Fail on any warning, before anything is published.", RUN, VALIDATE),
  PORTABLE("--portable", "Fail on any use of something beyond the specification.", VALIDATE),
  FORMAT("--format FORMAT", "One of text, mermaid, dot and json. Default: text.", EXPLAIN),
  PLAN("--plan", "Open the inputs, and show the compiled program.", EXPLAIN),
  SQL("--sql", "Open the inputs, and show what the engine would be sent.", EXPLAIN),
  QUIET("-q --quiet", "Print only warnings and errors."),
  VERBOSE("-v --verbose", "Also print the library's log."),
  OPENLINEAGE(
      "--openlineage URL|FILE",
      "Send OpenLineage events to a server, or append them to a file.",
      RUN),

  HOST(
      "--host H",
      "Listen here. Default: TECKEL_HOST, or 127.0.0.1. Any but loopback needs TECKEL_TOKEN.",
      SERVE),
  PORT("--port P", "Default: TECKEL_PORT, or 50051. With 0, any free port.", SERVE),
  SERVE_ROOT(
      "--root DIR...",
      "Confine pipelines to this folder. Repeatable. Default: the working directory.",
      SERVE),
  SERVE_BASE(
      "--base DIR",
      "Start a job's relative paths here. Default: the working directory if it lies in a root, or else the first root.",
      SERVE),
  ALLOW(
      "--allow WHAT...", "Allow environment, secrets, hooks, code or network. Repeatable.", SERVE),
  TLS_CERT("--tls-cert FILE", "Serve TLS with the certificates in this PEM file.", SERVE),
  TLS_KEY("--tls-key FILE", "The certificate's key, as a PEM file.", SERVE),
  SERVE_BACKEND(
      "--backend NAME", "The backend for requests that name none. Default: duckdb.", SERVE),
  SERVE_BACKEND_OPTION(
      "--backend-option K=V...", "Pass an option to that backend. Repeatable.", SERVE),
  SERVE_PLUGIN("--plugin JAR...", "Load components and backends from a jar. Repeatable.", SERVE),
  SERVE_SECRETS_DIR(
      "--secrets-dir DIR", "With --allow secrets, read each from the file DIR/scope/key.", SERVE),
  SERVE_MEMORY(
      "--memory SIZE",
      "The memory that running jobs share equally. Default: three fifths of the machine's.",
      SERVE),
  SERVE_THREADS("--threads N", "The threads of one job. Default: every core.", SERVE),
  MAX_CONCURRENCY(
      "--max-concurrency N",
      "Jobs and sessions that compute at once. Default: TECKEL_MAX_CONCURRENCY, or one for each core.",
      SERVE),
  MAX_QUEUE("--max-queue N", "Jobs that may wait. Default: 256.", SERVE),
  MAX_HISTORY("--max-history N", "Ended jobs that are remembered. Default: 1000.", SERVE),
  JOB_TIMEOUT(
      "--job-timeout SECONDS", "Fail a job that has run for this long. Default: no limit.", SERVE),
  STORE(
      "--store DIR",
      "Keep jobs in this folder, or with `none` in memory. Default: one in ~/.local/state/teckel/jobs.",
      SERVE),
  MAX_REQUEST("--max-request SIZE", "The largest request. Default: 16M.", SERVE),
  MAX_SESSIONS("--max-sessions N", "Sessions that may be open. Default: 64.", SERVE),
  MAX_HANDLES("--max-handles N", "Frames and outputs of one session. Default: 10000.", SERVE),
  SESSION_TIMEOUT(
      "--session-timeout SECONDS",
      "Close a session whose client is silent for this long. Default: 600.",
      SERVE),
  GRACE(
      "--grace SECONDS", "On SIGTERM, let accepted work go on for this long. Default: 10.", SERVE),
  SERVE_VERBOSE("-v --verbose", "Also log each query.", SERVE);

  private final String usage;
  private final String description;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<Verb> verbs;

  /**
   * @param usage its spellings, then the name of its value if it takes one, and dots if it may be
   *     repeated
   * @param verbs none for an option that all verbs have that take a pipeline
   */
  Option(String usage, String description, Verb... verbs) {
    this.usage = usage;
    this.description = description;
    this.verbs = List.of(verbs);
  }

  /** As it is typed in full. */
  public String flag() {
    return usage.substring(usage.indexOf("--")).split(" ", 2)[0];
  }

  public boolean belongsTo(Verb verb) {
    if (!verbs.isEmpty()) {
      return verbs.contains(verb);
    }
    return switch (verb) {
      case BACKENDS -> Set.of(BACKEND_OPTION, PLUGIN).contains(this);
      case LSP -> Set.of(VAR, VARS, ENV, BASE).contains(this);
      case TEST -> Set.of(BASE, BACKEND, BACKEND_OPTION, PLUGIN, QUIET, VERBOSE).contains(this);
      case INSPECT, INIT, VACUUM -> this == QUIET || this == VERBOSE;
      default -> verb.takesPipeline();
    };
  }

  OptionSpec spec() {
    int end = usage.indexOf(flag()) + flag().length();
    String label = usage.substring(end).replace("...", "").strip();
    OptionSpec.Builder spec =
        OptionSpec.builder(usage.substring(0, end).split(" ", -1)).description(description);
    return label.isEmpty()
        ? spec.type(boolean.class).arity("0").build()
        : spec.type(usage.endsWith("...") ? String[].class : String.class)
            .arity("1")
            .paramLabel(label)
            .build();
  }
}
