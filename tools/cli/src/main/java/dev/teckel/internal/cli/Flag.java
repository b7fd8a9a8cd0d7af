package dev.teckel.internal.cli;

import picocli.CommandLine.Model.OptionSpec;

/** An option of some command. */
interface Flag {
  /** As it is typed. */
  String flag();

  OptionSpec spec();
}
