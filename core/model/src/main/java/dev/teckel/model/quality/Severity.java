package dev.teckel.model.quality;

/** What a failed check does to the run (§17.5). */
public enum Severity {
  ERROR,
  WARN,
  INFO
}
