package dev.teckel.model.metadata;

/** Who answers for something (§18.3). */
public record Owner(String name, String email, Type type) {
  /** The role of an owner. */
  public enum Type {
    TECHNICAL,
    BUSINESS,
    STEWARD
  }
}
