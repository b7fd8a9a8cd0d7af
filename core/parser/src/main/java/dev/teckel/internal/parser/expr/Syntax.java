package dev.teckel.internal.parser.expr;

import dev.teckel.model.diagnostic.Span;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * What the document around an expression decides about how it is read.
 *
 * @param assets the names of the assets, which may qualify a column although they hold hyphens
 * @param lenientCast whether {@code CAST} means {@code TRY_CAST}, as in version 2.0
 * @param extensions is told of each construct beyond the specification, with its place
 */
public record Syntax(Set<String> assets, boolean lenientCast, BiConsumer<String, Span> extensions) {
  /** For an expression on its own. */
  public static final Syntax DEFAULT = new Syntax(Set.of(), false, (construct, span) -> {});
}
