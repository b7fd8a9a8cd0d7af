package dev.teckel.internal.cli.args;

import java.util.EnumSet;
import picocli.CommandLine.Model.OptionSpec;

/** The options of {@code serve}, in the order in which help lists them. */
public enum ServeOption implements Flag {
  HOST(
      "H", "Listen here. Default: TECKEL_HOST, or 127.0.0.1. Any but loopback needs TECKEL_TOKEN."),
  PORT("P", "Default: TECKEL_PORT, or 50051. With 0, any free port."),
  ROOT("DIR", "Confine pipelines to this folder. Repeatable. Default: the working directory."),
  BASE(
      "DIR",
      "Start a job's relative paths here. Default: the working directory if it lies in a root, or else the first root."),
  ALLOW("WHAT", "Allow environment, secrets, hooks, code or network. Repeatable."),
  TLS_CERT("FILE", "Serve TLS with the certificates in this PEM file."),
  TLS_KEY("FILE", "The certificate's key, as a PEM file."),
  BACKEND("NAME", "The backend for requests that name none. Default: duckdb."),
  BACKEND_OPTION("K=V", "Pass an option to that backend. Repeatable."),
  PLUGIN("JAR", "Load components and backends from a jar. Repeatable."),
  SECRETS_DIR("DIR", "With --allow secrets, read each from the file DIR/scope/key."),
  MEMORY(
      "SIZE",
      "The memory that running jobs share equally. Default: three fifths of the machine's."),
  THREADS("N", "The threads of one job. Default: every core."),
  MAX_CONCURRENCY(
      "N",
      "Jobs and sessions that compute at once. Default: TECKEL_MAX_CONCURRENCY, or one for each core."),
  MAX_QUEUE("N", "Jobs that may wait. Default: 256."),
  MAX_HISTORY("N", "Ended jobs that are remembered. Default: 1000."),
  JOB_TIMEOUT("SECONDS", "Fail a job that has run for this long. Default: no limit."),
  STORE(
      "DIR",
      "Keep jobs in this folder, or with `none` in memory. Default: one in ~/.local/state/teckel/jobs."),
  MAX_REQUEST("SIZE", "The largest request. Default: 16M."),
  MAX_SESSIONS("N", "Sessions that may be open. Default: 64."),
  MAX_HANDLES("N", "Frames and outputs of one session. Default: 10000."),
  SESSION_TIMEOUT("SECONDS", "Close a session whose client is silent for this long. Default: 600."),
  GRACE("SECONDS", "On SIGTERM, let accepted work go on for this long. Default: 10."),
  VERBOSE("", "Also log each query.");

  private final String label;
  private final String description;

  ServeOption(String label, String description) {
    this.label = label;
    this.description = description;
  }

  @Override
  public String flag() {
    return Flag.named(this);
  }

  @Override
  public OptionSpec spec() {
    boolean repeatable = EnumSet.of(ROOT, ALLOW, BACKEND_OPTION, PLUGIN).contains(this);
    return Flag.spec(flag(), label, description, repeatable);
  }
}
