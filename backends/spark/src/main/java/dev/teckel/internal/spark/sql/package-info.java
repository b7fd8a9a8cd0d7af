/** Spark's SQL for plans, and the check of a user's own. */
@NullMarked
package dev.teckel.internal.spark.sql;

import org.jspecify.annotations.NullMarked;
