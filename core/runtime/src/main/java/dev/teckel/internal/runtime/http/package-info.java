/** HTTP calls with a deadline, retries and a cap on size, for enrichment and webhooks. */
@NullMarked
package dev.teckel.internal.runtime.http;

import org.jspecify.annotations.NullMarked;
