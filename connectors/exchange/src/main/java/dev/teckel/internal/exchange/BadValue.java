package dev.teckel.internal.exchange;

/** A value that cannot cross from one format to another unchanged. */
public final class BadValue extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The fault goes on from "holds", as in "a map with a NULL key". */
  public BadValue(String column, String fault) {
    super("the column `" + column + "` holds " + fault);
  }
}
