package dev.teckel.internal.files.read.dataset;

import dev.teckel.model.type.DataType;
import java.util.List;

/**
 * How an engine makes values of a CSV column that it reads as strings, which spares the file a
 * copy. Every value has been checked, so none of these steps can fail or lose anything.
 *
 * @param type what the values are; a timestamp has no zone
 * @param missing the strings that are NULL
 * @param removed the texts to take out
 * @param decimalComma whether a comma that is left stands for the point
 * @param strptime the formats of dates that are not ISO's, one of which fits each
 */
public record Respelling(
    DataType type,
    List<String> missing,
    List<String> removed,
    boolean decimalComma,
    List<String> strptime) {}
