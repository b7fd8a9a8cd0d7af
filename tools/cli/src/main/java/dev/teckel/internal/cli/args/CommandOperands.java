package dev.teckel.internal.cli.args;

import picocli.CommandLine.Model.PositionalParamSpec;

/** What may follow a verb before its options. */
enum CommandOperands {
  PIPELINE(
      "FILE...",
      "FILE",
      "1..*",
      "A pipeline, or - for standard input. Later files are merged over earlier ones."),
  PROJECT(
      "FILE...",
      "FILE",
      "1..*",
      "A pipeline, - for standard input, or a folder of pipelines. Later files are merged over earlier ones."),
  PIPELINE_AND_ASSET(
      "FILE... ASSET",
      "FILE... ASSET",
      "1..*",
      "A pipeline as for run, and then the name of an input or transformation."),
  COMPARED(
      "OLD NEW | FILE...",
      "OLD NEW | FILE...",
      "1..*",
      "Two files, folders, globs or tables, or else a pipeline as for run."),
  DATA("PATH", "PATH", "1", "A data file, a folder of them, or a glob in quotes."),
  TABLE("PATH", "PATH", "1", "The folder of a Delta table, on this machine or at s3://."),
  TESTS(
      "[PATH]...",
      "PATH",
      "0..*",
      "A file of tests, or a folder to search. Default: the working directory."),
  SHELL("[SHELL]", "SHELL", "0..1", "One of bash and zsh. One script serves both."),
  INSTALLATION(
      "[install NAME]",
      "install NAME",
      "0..*",
      "Put the tested version of a Python engine into the user's cache.");

  private final String synopsis;
  private final String label;
  private final String arity;
  private final String description;

  CommandOperands(String synopsis, String label, String arity, String description) {
    this.synopsis = synopsis;
    this.label = label;
    this.arity = arity;
    this.description = description;
  }

  String synopsis() {
    return synopsis;
  }

  PositionalParamSpec spec() {
    boolean many = arity.endsWith("*");
    return PositionalParamSpec.builder()
        .paramLabel(label)
        .index(many ? "*" : "0")
        .arity(arity)
        .required(arity.startsWith("1"))
        .hideParamSyntax(label.contains(" "))
        .type(many ? String[].class : String.class)
        .description(description)
        .build();
  }
}
