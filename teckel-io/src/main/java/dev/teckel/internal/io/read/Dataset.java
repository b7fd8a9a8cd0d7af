package dev.teckel.internal.io.read;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.StructType;
import java.util.List;

/**
 * An opened input, described so exactly that an engine has nothing to guess.
 *
 * @param groups the files in the order of their rows; none if the input has no rows
 */
public record Dataset(Origin origin, StructType schema, List<FileGroup> groups) {
  public Dataset {
    groups = List.copyOf(groups);
  }

  /** Whether reading it again costs less than keeping a copy, as with Parquet. */
  public boolean isCheapToRepeat() {
    return groups.stream().allMatch(group -> group.storage() instanceof Storage.Parquet);
  }
}
