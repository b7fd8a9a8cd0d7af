package dev.teckel.internal.server.policy;

/** A request that is turned away for a reason other than its pipeline. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Each has its status in gRPC and in HTTP. */
  public enum Reason {
    NOT_FOUND,
    CONFLICT,
    FULL,
    UNAVAILABLE
  }

  private final Reason reason;

  public Refusal(Reason reason, String message) {
    super(message, null, false, false);
    this.reason = reason;
  }

  public static Refusal stopping() {
    return new Refusal(Reason.UNAVAILABLE, "the worker is stopping");
  }

  public Reason reason() {
    return reason;
  }
}
