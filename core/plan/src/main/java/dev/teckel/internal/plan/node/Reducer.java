package dev.teckel.internal.plan.node;

/**
 * The primitive aggregate and window functions. Aggregates skip NULLs unless they say otherwise.
 */
public enum Reducer {
  /** Of rows, or of the values of one argument. */
  COUNT,
  /**
   * Of doubles as a double, and of exact numbers as a decimal of 38 digits, or NULL beyond those.
   */
  SUM,
  AVERAGE,
  MIN,
  MAX,
  ALL,
  ANY,
  /** The first argument, even if NULL, where the second is least. */
  MIN_BY,
  MAX_BY,
  /** Keeps NULLs; gives NULL for no rows. */
  COLLECT,
  /** Interpolated, at a constant fraction. */
  QUANTILE,
  /** The least value at or below which a constant fraction lies. */
  DISCRETE_QUANTILE,
  VARIANCE_SAMPLE,
  VARIANCE_POPULATION,
  COVARIANCE_SAMPLE,
  COVARIANCE_POPULATION,
  CORRELATION,
  /** Of the population, as is {@link #KURTOSIS}. */
  SKEWNESS,
  KURTOSIS,
  /** 1 where the key is not in the row's grouping set, otherwise 0. */
  GROUPING,
  /** Like those that follow, counts NULLs unless the measure ignores them. */
  FIRST,
  LAST,
  NTH,
  LAG,
  LEAD,
  ROW_NUMBER,
  RANK,
  DENSE_RANK,
  PERCENT_RANK,
  CUMULATIVE_DISTRIBUTION,
  NTILE;

  /** Whether it looks at the whole partition, whatever the frame. */
  public boolean ignoresFrame() {
    return compareTo(LAG) >= 0;
  }

  /** Whether rows in another order may give another result. */
  public boolean dependsOnOrder() {
    return this == COLLECT
        || this == ROW_NUMBER
        || this == NTILE
        || (compareTo(FIRST) >= 0 && compareTo(LEAD) <= 0);
  }
}
