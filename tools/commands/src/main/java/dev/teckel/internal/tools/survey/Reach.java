package dev.teckel.internal.tools.survey;

/** Which inputs a survey opens. */
public enum Reach {
  NONE,
  /** Files on this machine. */
  LOCAL,
  /** Databases and object stores too. */
  ALL
}
