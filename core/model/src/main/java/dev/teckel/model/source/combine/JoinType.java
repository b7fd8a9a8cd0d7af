package dev.teckel.model.source.combine;

/** Which rows a join keeps (§8.5.1). */
public enum JoinType {
  INNER,
  LEFT,
  RIGHT,
  OUTER,
  CROSS,
  LEFT_SEMI,
  LEFT_ANTI
}
