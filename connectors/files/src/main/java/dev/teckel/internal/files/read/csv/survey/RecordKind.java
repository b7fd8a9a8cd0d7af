package dev.teckel.internal.files.read.csv.survey;

/** What a record is. */
public enum RecordKind {
  ROW,
  /** Empty, or only spaces and tabs. */
  BLANK,
  COMMENT,
  /** The record is then its first line alone, split with quotes as ordinary characters. */
  UNCLOSED_QUOTE,
  /** The record is then as with {@link #UNCLOSED_QUOTE}. */
  TEXT_AFTER_QUOTE;

  public boolean isMalformed() {
    return this == UNCLOSED_QUOTE || this == TEXT_AFTER_QUOTE;
  }
}
