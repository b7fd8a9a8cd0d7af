package dev.teckel.internal.worker;

import java.util.Locale;

/** What a worker refuses its clients unless its operator allows it. */
public enum Allowance {
  /** Variables from the worker's environment. */
  ENVIRONMENT,
  /** The worker's secrets. */
  SECRETS,
  /** Shell commands. */
  HOOKS,
  /** Classes and programs that a client names, and SQL for an engine that cannot be confined. */
  CODE,
  /** Connections to an address that a client names, and formats that an engine reads by itself. */
  NETWORK;

  /** The value of {@code --allow}. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
