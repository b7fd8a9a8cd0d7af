package dev.teckel.model.metadata;

/** How far a dataset can be relied on (§18.6). */
public enum Maturity {
  HIGH,
  MEDIUM,
  LOW,
  DEPRECATED
}
