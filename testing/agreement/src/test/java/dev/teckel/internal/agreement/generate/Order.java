package dev.teckel.internal.agreement.generate;

/** What is defined about the order of an asset's rows, from least to most. */
enum Order {
  NONE,
  ORDERED,
  /** Ordered, and no two rows have one {@code id}. */
  KEYED;

  boolean covers(Order other) {
    return compareTo(other) >= 0;
  }
}
