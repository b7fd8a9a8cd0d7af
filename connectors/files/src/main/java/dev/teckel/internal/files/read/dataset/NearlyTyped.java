package dev.teckel.internal.files.read.dataset;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;

/**
 * Why a column stayed text although its values are mostly of a type. It may be copied, matched and
 * cast, but its order as text would be a wrong result.
 *
 * @param kind what the values mostly are, such as "numbers"
 * @param evidence a value that kept it text, and its place
 */
public record NearlyTyped(String kind, String evidence, String remedy) {
  /** What a run says of it while nothing orders it. */
  public Diagnostic note(Origin input, String column) {
    return Diagnostic.note("input `" + input.asset() + "` " + keeps(column))
        .withHelp(remedy)
        .at(new Origin(input.asset(), Span.NONE));
  }

  String keeps(String column) {
    return "keeps the " + kind + " of `" + column + "` as text, because of " + evidence;
  }
}
