package dev.teckel.internal.runtime.quality;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A check that is ready to be measured.
 *
 * @param columns the columns that it is about
 * @param test present if single rows pass or fail it
 * @param finding reads the figures, once the pass has run
 */
record Probe(
    List<String> columns, String expected, Optional<RowTest> test, Supplier<Finding> finding) {}
