package dev.teckel.model;

/** What an output does where its destination exists (§7.3). */
public enum WriteMode {
  ERROR,
  OVERWRITE,
  APPEND,
  IGNORE
}
