package dev.teckel.internal.testkit;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Cases that are tried together.
 *
 * @param verdicts runs them, and gives for each name in turn what went wrong, if anything did
 */
public record Batch(List<String> names, Supplier<List<Optional<String>>> verdicts) {}
