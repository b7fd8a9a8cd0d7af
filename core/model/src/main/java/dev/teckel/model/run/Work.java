package dev.teckel.model.run;

/**
 * How much a run did for an incremental output.
 *
 * @param detail what it read, or why it could do no less
 */
public record Work(Way way, String detail) {
  /** The ways to bring a destination up to date. */
  public enum Way {
    /** Nothing that the output depends on had changed. */
    NONE,
    /** The rows of new, changed and removed files were exchanged. */
    FILES,
    /** The partitions that such files feed were computed again. */
    PARTITIONS,
    /** The partial results of such files were merged with the kept ones. */
    TOTALS,
    /** Inputs with the option {@code incremental} gave what the destination had not had. */
    NEW_ROWS,
    FULL
  }
}
