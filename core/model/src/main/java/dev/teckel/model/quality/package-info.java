/** Quality suites and their checks (§17). */
@NullMarked
package dev.teckel.model.quality;

import org.jspecify.annotations.NullMarked;
