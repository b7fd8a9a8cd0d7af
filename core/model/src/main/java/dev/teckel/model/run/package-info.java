/** What a run did: its outputs, its checks and how it ended. */
@NullMarked
package dev.teckel.model.run;

import org.jspecify.annotations.NullMarked;
