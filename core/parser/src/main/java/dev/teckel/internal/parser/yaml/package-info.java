/** YAML as a tree whose every character has a place, and the merging of such trees. */
@NullMarked
package dev.teckel.internal.parser.yaml;

import org.jspecify.annotations.NullMarked;
