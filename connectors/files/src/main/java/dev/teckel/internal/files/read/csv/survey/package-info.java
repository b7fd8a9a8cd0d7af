/** The pass over a CSV file. It splits records and gathers facts for the rules to judge. */
@NullMarked
package dev.teckel.internal.files.read.csv.survey;

import org.jspecify.annotations.NullMarked;
