package dev.teckel.model.source.combine;

/** How a set operation pairs the columns of its sources (§8.6). */
public enum ColumnMatch {
  BY_POSITION,
  BY_NAME,
  BY_NAME_ALLOW_MISSING
}
