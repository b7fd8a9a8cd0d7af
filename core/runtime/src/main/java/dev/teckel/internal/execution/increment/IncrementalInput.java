package dev.teckel.internal.execution.increment;

import dev.teckel.internal.plan.bind.Relation;
import java.util.Optional;

/** An input that gives each destination only the rows that it has not had. */
interface IncrementalInput {
  /**
   * What one destination gets.
   *
   * @param rows its own, if others are at other positions
   * @param news what is new to it in words, if anything is
   * @param entry how far it has then come
   */
  record Share(Optional<Relation> rows, Optional<String> news, State.Input entry) {}

  /** The rows that are new to any destination, which the checks judge. */
  Relation rows();

  Share shareOf(Intake destination);
}
