package dev.teckel.internal.plan.node;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.StructType;
import java.util.OptionalLong;

/** What planning knows of an input. It equals only itself. */
public interface InputTable {
  /** How the rows are divided, which tells whether an engine scans them in order. */
  enum Layout {
    ONE_FILE,
    /** Files that one of the engine's scans reads. */
    ALIKE_FILES,
    UNKNOWN
  }

  Origin origin();

  StructType schema();

  /** Whether reading it again costs less than keeping a copy, as with Parquet. */
  boolean isCheapToRepeat();

  Layout layout();

  /** About how many rows it has, if its source has told before it is read. */
  default OptionalLong rows() {
    return OptionalLong.empty();
  }

  /** Whether its source is told which rows a scan needs. */
  boolean skipsRows();
}
