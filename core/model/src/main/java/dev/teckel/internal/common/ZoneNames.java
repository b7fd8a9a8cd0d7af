package dev.teckel.internal.common;

import java.util.List;

/** The abbreviations of time zones that cannot be trusted. */
public final class ZoneNames {
  /** Each is in use for several zones, of which Java and Spark pick one: for BST, Dhaka. */
  public static final List<String> AMBIGUOUS =
      List.of("ACT", "AMT", "ART", "AST", "BST", "CST", "ECT", "GST", "IST", "NST", "SST", "WST");

  /** What to do about one. */
  public static final String HELP =
      "a zone such as BST, CST or IST has several meanings; write an offset such as +01:00, or a name such as Europe/London";

  private ZoneNames() {}
}
