package dev.teckel.internal.files.read;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.StructType;
import java.util.List;

/**
 * An opened input, described so exactly that an engine has nothing to guess.
 *
 * @param groups the files in the order of their rows; none if the input has no rows
 * @param stamps the user's files among them, as they were checked
 * @param twins the columns that both folders and files give
 */
public record Dataset(
    Origin origin,
    StructType schema,
    List<FileGroup> groups,
    List<FileStamp> stamps,
    List<Twin> twins,
    List<InferredText> inferredText) {
  /**
   * A column that has a folder's value, and two more of the schema that are not the input's.
   *
   * @param stored the one with the file's own value, where a folder gives the column
   * @param file the one with the file's name
   */
  public record Twin(String column, String stored, String file) {}

  public Dataset {
    groups = List.copyOf(groups);
    stamps = List.copyOf(stamps);
    twins = List.copyOf(twins);
    inferredText = List.copyOf(inferredText);
  }

  public Dataset(Origin origin, StructType schema, List<FileGroup> groups) {
    this(origin, schema, groups, List.of(), List.of(), List.of());
  }

  /** The same rows, from other files. */
  public Dataset withGroups(List<FileGroup> others) {
    return new Dataset(origin, schema, others, stamps, twins, inferredText);
  }

  /** Whether reading it again costs less than keeping a copy, as with Parquet. */
  public boolean isCheapToRepeat() {
    return groups.stream().allMatch(group -> group.storage() instanceof Storage.Parquet);
  }
}
