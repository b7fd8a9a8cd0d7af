package dev.teckel.spi;

/**
 * An option of a format. Documents may write its name in any case.
 *
 * @param meaning one sentence, for users
 */
public record FormatOption(String name, Use use, String meaning) {
  /** Which assets take an option. */
  public enum Use {
    INPUT,
    OUTPUT,
    BOTH
  }
}
