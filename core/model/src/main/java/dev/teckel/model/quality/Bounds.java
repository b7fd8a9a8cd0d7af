package dev.teckel.model.quality;

import java.math.BigDecimal;
import java.util.Optional;

/** The range that a number must lie in; an end is inclusive unless it is strict. */
public record Bounds(
    Optional<BigDecimal> min, Optional<BigDecimal> max, boolean strictMin, boolean strictMax) {}
