package dev.teckel.internal.files.read.text;

import dev.teckel.internal.files.read.InputFile;

/**
 * A row that does not fit.
 *
 * @param line where the row starts, counted from 1
 * @param text the row as written
 * @param help what the user can do about it
 */
public record BadRow(InputFile file, long line, String reason, String text, String help) {}
