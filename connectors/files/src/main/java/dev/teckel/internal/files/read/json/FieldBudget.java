package dev.teckel.internal.files.read.json;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;

/**
 * Keeps the different keys of some records, at every depth, within the limit for columns. To that
 * end it makes maps of the objects whose keys are data, such as ids.
 */
final class FieldBudget {
  /** Beyond this many keys, objects that each have few of them are maps. */
  static final int MANY_KEYS = 1000;

  private static final double SPARSE = 0.1;

  /** Objects with no more keys than this are never maps. */
  private static final int FEW_KEYS = 50;

  /** While reading, maps are made only to bound the memory, as later records may tell more. */
  private static final int MOST_WHILE_READING = 5 * Limits.COLUMNS;

  private final Origin origin;
  private final Shape records;

  /** No fewer than there are. */
  private int fields;

  FieldBudget(Origin origin, Shape records) {
    this.origin = origin;
    this.records = records;
  }

  /** Counts a new key. */
  void spend() {
    fields++;
    if (records.keys() > Limits.COLUMNS) {
      throw tooMany();
    }
  }

  /** Whether objects with so many keys are to become maps in the middle of a record. */
  boolean cannotWait(int keys) {
    return keys > Limits.COLUMNS || (keys > FEW_KEYS && fields > 2 * MOST_WHILE_READING);
  }

  /** To be called between records. */
  void bound() {
    if (fields > MOST_WHILE_READING) {
      settle();
    }
  }

  /** Decides which objects are maps: the sparse ones, and then the widest until the rest fit. */
  void settle() {
    if (fields <= MANY_KEYS) {
      return;
    }
    Queue<Shape> pending = new ArrayDeque<>();
    records.addChildren(pending);
    for (Shape shape = pending.poll(); shape != null; shape = pending.poll()) {
      if (shape.keys() > MANY_KEYS && shape.keysEach() < SPARSE * shape.keys()) {
        shape.becomeMap(this);
      }
      shape.addChildren(pending);
    }
    while (true) {
      List<Shape> nested = records.descendants();
      fields = records.keys() + nested.stream().mapToInt(Shape::keys).sum();
      if (fields <= Limits.COLUMNS) {
        return;
      }
      nested.stream()
          .filter(shape -> shape.keys() > FEW_KEYS)
          .max(Comparator.comparingInt(Shape::keys))
          .orElseThrow(this::tooMany)
          .becomeMap(this);
    }
  }

  private TeckelException tooMany() {
    return InputProblems.failed(
        origin,
        ErrorCode.LIMIT,
        "has more than " + Limits.COLUMNS + " different keys",
        "declare a `schema` with the keys to read");
  }
}
