package dev.teckel.internal.tools.survey;

/** Which inputs an analysis opens. */
public enum Reach {
  NONE,
  /** Files on this machine. */
  LOCAL,
  /** Databases and object stores too. */
  ALL
}
