package dev.teckel.internal.common;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What a diagnostic tells as a value too, so that no code has to read its words. Facts stay in
 * their process, and a diagnostic loses them if a mask changes its text.
 */
public enum Fact {
  /** The variable, function or asset that is not known. */
  UNKNOWN_NAME,
  /** The name that the help offers. */
  SUGGESTION,
  /** What the message says of its asset, which can then be said of another subject. */
  PREDICATE,
  /** The output that it is about, where its asset is only that output's name. */
  OUTPUT,
  /** What was found in an input, without the place and the remedy. */
  FINDING,
  /** Where in an input it was found, as "line 3". */
  PLACE,
  /** The options that would say what was found, as a line of YAML. */
  OPTIONS,
  /** The element of XML that most likely holds a row. */
  ROW_TAG,
  /** The line of a document where a fault starts that was noticed only later. */
  LINE,
  /** The document whose YAML cannot be loaded. */
  BROKEN_FILE,
  /** The driver or connector whose jar this process lacks. */
  MISSING_JAR;

  public Optional<String> of(Diagnostic said) {
    return Optional.ofNullable(said.facts().get(name()));
  }

  /** The diagnostic with this fact. */
  public Diagnostic add(Diagnostic said, String value) {
    Map<String, String> facts = new HashMap<>(said.facts());
    facts.put(name(), value);
    return Diagnostics.copy(said, said.level(), said.message(), facts);
  }

  public TeckelException add(TeckelException failure, String value) {
    return Diagnostics.map(failure, said -> add(said, value));
  }
}
