package dev.teckel.internal.tools.lineage;

/** A column of an asset. */
public record ColumnRef(String asset, String column) {
  @Override
  public String toString() {
    return asset + "." + column;
  }
}
