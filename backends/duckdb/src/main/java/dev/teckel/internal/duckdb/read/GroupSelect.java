package dev.teckel.internal.duckdb.read;

import dev.teckel.internal.duckdb.engine.SqlQuoting;
import dev.teckel.internal.duckdb.sql.PhysicalTypes;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.dataset.StoredColumn;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes the SELECT that reads one group of files. */
final class GroupSelect {
  private final FileGroup group;
  private final boolean parquet;
  private final CsvSpellings spellings;
  private final Map<String, Integer> positions = new HashMap<>();
  private final Set<String> misleading;

  /** A SELECT of those columns of the dataset that have the given names. */
  GroupSelect(FileGroup group, List<String> names) {
    this.group = group;
    spellings = new CsvSpellings(group);
    parquet = group.storage() instanceof Storage.Parquet;
    for (int i = 0; i < group.columns().size(); i++) {
      Optional<String> target = group.columns().get(i).target();
      if (target.isPresent()) {
        positions.put(target.get(), i);
      }
    }
    List<String> stored =
        names.stream()
            .flatMap(name -> Optional.ofNullable(positions.get(name)).stream())
            .map(position -> group.columns().get(position).name())
            .toList();
    misleading =
        group.storage() instanceof Storage.Parquet files
            ? files.statistics().misleading(stored, group.paths(), true)
            : Set.of();
  }

  /** The FROM clause that {@link #value} and {@link #ordinal} refer to. */
  String from(boolean ordinal) {
    return " FROM "
        + TableFunctions.of(group)
        + TableFunctions.alias(group.columns().size(), ordinal && !parquet);
  }

  /** A row's place in the input, given the {@link FileGroup#ordinals} before this group. */
  String ordinal(long before) {
    // Even of one file: for the first rows of each partition, DuckDB 2.0.0 fetches columns late by
    // these two numbers, and fails unless a query names both, in this order (agreement/steps).
    String file =
        "CAST(file_index AS BIGINT)"
            + (group.files().size() == 1 ? "" : " * " + (1L << FileGroup.ROW_BITS));
    String row = parquet ? file + " + file_row_number" : "position";
    return before == 0 ? row : before + " + " + row;
  }

  /**
   * A column of the dataset. It is a bare name wherever that can be, so that filters reach the
   * reader.
   */
  String value(StructType.Field field) {
    Integer position = positions.get(field.name());
    if (position == null) {
      return constant(field);
    }
    StoredColumn stored = group.columns().get(position);
    String name = TableFunctions.column(position);
    if (misleading.contains(stored.name())) {
      // DuckDB 2.0 believes any statistics. And 2.0.0 skips a page of one value for a filter that
      // holds for NULL, and then gives its rows as NULL (both files/engine-readers). No filter
      // moves below the CASE, and no bound passes through the lambda.
      name = "(CASE WHEN random() < 2 THEN invoke(lambda v: v, " + name + ") END)";
    }
    if (stored.nativeType().isPresent()) {
      String nativeType = stored.nativeType().get();
      // The two types differ where the file has an INT96.
      String held =
          DuckDbConversions.convertFinite(
              NativeTypes.conform(name, nativeType),
              NativeTypes.typeOf(nativeType).orElseThrow(),
              stored.type());
      return DuckDbConversions.convert(held, stored.type(), field.type());
    }
    DataType read = CsvSpellings.typeOf(stored);
    String value = spellings.value(stored, name);
    return DuckDbConversions.convertFinite(value, DuckDbConversions.asText(read), field.type());
  }

  /**
   * DuckDB tests a filter on {@code file_index} before it opens a file, so one on such a column
   * prunes files.
   */
  private String constant(StructType.Field field) {
    List<String> values = new ArrayList<>();
    for (DataFile file : group.files()) {
      String text = file.constants().get(field.name());
      values.add(text == null ? "NULL" : SqlQuoting.string(text));
    }
    if (values.stream().allMatch("NULL"::equals)) {
      return DuckDbConversions.nullOf(field.type());
    }
    DataType read = DuckDbConversions.asText(field.type());
    String sql =
        values.size() == 1
            ? "CAST(" + values.get(0) + " AS " + PhysicalTypes.of(read) + ")"
            : "list_extract(CAST(["
                + String.join(", ", values)
                + "] AS "
                + PhysicalTypes.of(read)
                + "[]), CAST(file_index AS BIGINT) + 1)";
    return DuckDbConversions.convert(sql, read, field.type());
  }
}
