package dev.teckel.model.expr;

/**
 * The value of an interval literal: years count as 12 months, and units below a day as
 * microseconds.
 */
public record IntervalValue(int months, int days, long micros) {}
