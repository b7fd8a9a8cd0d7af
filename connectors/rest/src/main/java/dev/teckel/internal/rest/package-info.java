/** The format {@code rest}: the records of a web service, page by page. */
@NullMarked
package dev.teckel.internal.rest;

import org.jspecify.annotations.NullMarked;
