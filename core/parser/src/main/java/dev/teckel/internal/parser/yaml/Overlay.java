package dev.teckel.internal.parser.yaml;

import java.util.LinkedHashMap;
import java.util.Map;

/** Merges documents (§21). */
public final class Overlay {
  private Overlay() {}

  /** Merges mappings key by key; any other value of {@code top} replaces that of {@code base}. */
  public static Node.Mapping merge(Node.Mapping base, Node.Mapping top) {
    Map<String, Node.Entry> entries = new LinkedHashMap<>(base.entries());
    top.entries().forEach((key, entry) -> entries.merge(key, entry, Overlay::merge));
    return new Node.Mapping(entries, base.span());
  }

  private static Node.Entry merge(Node.Entry base, Node.Entry top) {
    return base.value() instanceof Node.Mapping lower && top.value() instanceof Node.Mapping upper
        ? new Node.Entry(base.key(), merge(lower, upper))
        : top;
  }
}
