package dev.teckel.internal.tools.lineage;

/** What one column is to another, or to the rows of an asset. */
public enum Role {
  /** Its values are passed on unchanged. */
  COPY,
  DERIVED,
  AGGREGATED,
  /** A query can see it, and so may use it. */
  SQL,
  FILTER,
  JOIN,
  GROUP,
  SORT;

  /** The role along two links in a row, of which the one that changes more counts. */
  Role then(Role next) {
    return compareTo(next) >= 0 ? this : next;
  }
}
