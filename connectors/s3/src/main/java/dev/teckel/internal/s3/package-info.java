/** Reaches the buckets of S3, and of the servers that speak its protocol. */
@NullMarked
package dev.teckel.internal.s3;

import org.jspecify.annotations.NullMarked;
