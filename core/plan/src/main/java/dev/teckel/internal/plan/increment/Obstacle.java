package dev.teckel.internal.plan.increment;

/** What keeps a plan from being computed in parts. Its message goes on from the name of a step. */
public final class Obstacle extends Exception {
  private static final long serialVersionUID = 1L;

  public Obstacle(String predicate) {
    super(predicate, null, false, false);
  }
}
