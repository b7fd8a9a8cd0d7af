package dev.teckel.internal.tools.diff;

import dev.teckel.internal.runtime.json.JsonWriter;
import dev.teckel.internal.runtime.run.Mask;
import dev.teckel.model.type.DataType;
import java.util.List;
import java.util.stream.Collectors;

/** The comparisons of one command, and what hides secrets in their text. */
public record DiffResult(List<Difference> all, Mask mask) {
  public boolean differs() {
    return all.stream().anyMatch(Difference::differs);
  }

  public String text() {
    return all.stream()
        .map(difference -> new DiffText(mask).of(difference))
        .collect(Collectors.joining("\n"));
  }

  public String json() {
    return JsonWriter.document(
        JsonWriter.object()
            .with("version", 1)
            .with("differs", differs())
            .with("comparisons", all.stream().map(DiffResult::json).toList()),
        mask::text);
  }

  private static JsonWriter json(Difference difference) {
    Difference.RowChanges rows = difference.rows();
    return JsonWriter.object()
        .with("title", difference.title())
        .with("differs", difference.differs())
        .with("exists", difference.exists())
        .with("key", rows.key())
        .with("columns", difference.columns().stream().map(DiffResult::json).toList())
        .with(
            "rows",
            JsonWriter.object()
                .with("old", rows.before())
                .with("new", rows.after())
                .with("added", rows.added())
                .with("removed", rows.removed())
                .with("changed", rows.changed())
                .with("same", rows.same()))
        .with("changedValues", rows.changedValues())
        .with(
            "examples",
            JsonWriter.object()
                .with("added", rows.examples().added())
                .with("removed", rows.examples().removed())
                .with(
                    "changed", rows.examples().changed().stream().map(DiffResult::json).toList()));
  }

  private static JsonWriter json(Difference.ColumnChange column) {
    return JsonWriter.object()
        .with("name", column.name())
        .with("old", column.before().map(DataType::toString))
        .with("new", column.after().map(DataType::toString));
  }

  private static JsonWriter json(Difference.ChangedRow row) {
    return JsonWriter.object()
        .with("key", row.key())
        .with("old", row.before())
        .with("new", row.after());
  }
}
