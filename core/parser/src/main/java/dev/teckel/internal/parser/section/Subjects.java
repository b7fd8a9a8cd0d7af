package dev.teckel.internal.parser.section;

import dev.teckel.internal.parser.expr.Subject;
import dev.teckel.internal.parser.read.Value;
import java.util.Optional;

/** Makes the messages about an entry of a list call it by its name. */
final class Subjects {
  private Subjects() {}

  /** As "hook `notify`". */
  static Value named(Value entry, String kind) {
    return entry.about(new Subject(phrase(entry, kind, entry.peekText("name")), Optional.empty()));
  }

  /** By the asset in its {@code name}. */
  static Value asAsset(Value entry) {
    Optional<String> asset = entry.peekAsset("name");
    return entry.about(new Subject(phrase(entry, "asset", asset), asset));
  }

  static Value asOutput(Value entry) {
    Optional<String> asset = entry.peekAsset("name");
    return entry.about(new Subject(phrase(entry, "output", asset), asset, true));
  }

  static String phrase(Value entry, String kind, Optional<String> name) {
    return name.map(known -> kind + " `" + known + "`").orElse("an entry of " + entry.label());
  }
}
