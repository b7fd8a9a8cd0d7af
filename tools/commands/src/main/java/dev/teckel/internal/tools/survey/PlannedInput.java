package dev.teckel.internal.tools.survey;

import dev.teckel.internal.common.Names;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The columns that an input will have, once the pipelines that write its data have run.
 *
 * @param partial whether the data may have further columns, which none of those writes
 * @param typed whether the format keeps types, so that they can be compared with today's
 */
public record PlannedInput(StructType columns, boolean partial, boolean typed) {
  /** The columns to plan with, or none if today's data has them. */
  Optional<StructType> over(Optional<StructType> today) {
    if (today.isEmpty()) {
      return Optional.of(columns);
    }
    List<StructType.Field> fields = new ArrayList<>(columns.fields());
    today.get().fields().stream()
        .filter(field -> partial && Names.matches(field.name(), columns.names()).isEmpty())
        .forEach(fields::add);
    boolean same =
        typed
            ? Set.copyOf(fields).equals(Set.copyOf(today.get().fields()))
            : Set.copyOf(new StructType(fields).names()).equals(Set.copyOf(today.get().names()));
    return same ? Optional.empty() : Optional.of(new StructType(fields));
  }
}
