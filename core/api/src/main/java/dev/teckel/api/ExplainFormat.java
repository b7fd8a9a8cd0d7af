package dev.teckel.api;

/** The forms in which {@link Job#explain} shows a pipeline. */
public enum ExplainFormat {
  /** Lists of inputs, transformations, outputs and waves. */
  TEXT,
  /** A Mermaid flowchart. */
  MERMAID,
  /** A Graphviz graph. */
  DOT,
  /** Versioned JSON, with all metadata. */
  JSON
}
