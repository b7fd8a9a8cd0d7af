package dev.teckel.internal.duckdb.write;

/** Which of a file's rows one statement writes. An output with partitions is written whole. */
public enum FilePiece {
  WHOLE,
  FIRST,
  LATER;

  public static FilePiece of(int index, int count) {
    return count == 1 ? WHOLE : index == 0 ? FIRST : LATER;
  }
}
