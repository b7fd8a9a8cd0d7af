package dev.teckel.internal.duckdb.tune;

import dev.teckel.internal.duckdb.sql.PhysicalTypes;
import dev.teckel.internal.execution.ScannedFiles;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.dataset.StoredColumn;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.rewrite.Rewriter;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Leaves out of a JSON scan the nested fields that a query does not read, which DuckDB 2.0 does
 * only for Parquet. Symbols keep their types: a struct that is only taken apart is read by field
 * name.
 */
final class UsedFields {
  static final PlanRule RULE = new PlanRule("used-fields", UsedFields::apply);

  /** What is read of a value. For an array it is what is read of the elements. */
  private static final class Use {
    final SortedMap<Integer, Use> fields = new TreeMap<>();
    boolean whole;

    Use field(int position) {
      return fields.computeIfAbsent(position, unused -> new Use());
    }

    void add(Use other) {
      whole |= other.whole;
      other.fields.forEach((position, use) -> field(position).add(use));
    }
  }

  private final Map<Symbol, Use> uses = new HashMap<>();

  private UsedFields() {}

  private static Query apply(Query query) {
    UsedFields used = new UsedFields();
    used.read(query.columns());
    used.collect(query.plan());
    return Rewriter.operators(
        query, plan -> plan instanceof Plan.Scan scan ? used.narrowed(scan) : plan);
  }

  /** Operators before their inputs, so that a column's use is known where it is computed. */
  private void collect(Plan plan) {
    if (plan instanceof Plan.Project project) {
      project.computed().forEach((symbol, value) -> partOf(value).add(partOf(symbol)));
    } else if (plan instanceof Plan.Unnest unnest) {
      partOf(unnest.array()).add(partOf(unnest.element()));
    } else if (plan instanceof Plan.Filter filter) {
      read(List.of(filter.condition()));
    } else if (plan instanceof Plan.Join join) {
      read(List.of(join.condition()));
    } else if (plan instanceof Plan.Sort sort) {
      read(SortKey.symbols(sort.keys()));
    } else if (plan instanceof Plan.Limit limit) {
      read(SortKey.symbols(limit.keys()));
    } else if (plan instanceof Plan.Window window) {
      window.measures().values().forEach(measure -> read(measure.operands()));
    } else if (plan instanceof Plan.Aggregate aggregate) {
      read(aggregate.keys());
      aggregate.measures().values().forEach(measure -> read(measure.operands()));
    } else {
      plan.inputs().forEach(input -> read(input.outputs()));
    }
    plan.inputs().forEach(this::collect);
  }

  private void read(Collection<? extends Scalar> values) {
    values.forEach(value -> partOf(value).whole = true);
  }

  /** The use of the part of a column that an expression is. Any other one reads its operands. */
  private Use partOf(Scalar value) {
    if (value instanceof Symbol symbol) {
      return uses.computeIfAbsent(symbol, unused -> new Use());
    }
    if (value instanceof Scalar.Call call && call.op() == Op.FIELD) {
      long position = ScalarFacts.wholeConstant(call.arguments().get(1)).orElseThrow();
      return partOf(call.arguments().get(0)).field((int) position);
    }
    if (value instanceof Scalar.Call call && call.op() == Op.IS_NULL) {
      partOf(call.arguments().get(0));
    } else {
      read(value.children());
    }
    return new Use();
  }

  private Plan narrowed(Plan.Scan scan) {
    Dataset dataset = ScannedFiles.of(scan.table());
    if (!dataset.groups().stream().allMatch(group -> group.storage() instanceof Storage.Json)) {
      return scan;
    }
    Map<Integer, Use> byPosition = new HashMap<>();
    scan.columns()
        .forEach(
            (symbol, position) ->
                byPosition.computeIfAbsent(position, unused -> new Use()).add(partOf(symbol)));
    List<StructType.Field> fields = new ArrayList<>(dataset.schema().fields());
    Map<String, DataType> narrow = new HashMap<>();
    byPosition.forEach(
        (position, use) -> {
          StructType.Field field = fields.get(position);
          if (isStoredAsItIs(field, dataset)) {
            DataType type = narrowed(field.type(), use);
            narrow.put(field.name(), type);
            fields.set(position, new StructType.Field(field.name(), type));
          }
        });
    List<FileGroup> groups =
        dataset.groups().stream().map(group -> narrowed(group, narrow)).toList();
    return new Plan.Scan(
        new ScannedFiles(
            new Dataset(
                dataset.origin(),
                new StructType(fields),
                groups,
                dataset.stamps(),
                dataset.twins(),
                dataset.inferredText())),
        scan.columns(),
        scan.ordinal());
  }

  private static boolean isStoredAsItIs(StructType.Field field, Dataset dataset) {
    return (field.type() instanceof StructType || field.type() instanceof ArrayType)
        && dataset.groups().stream()
            .flatMap(group -> group.columns().stream())
            .filter(column -> column.target().filter(field.name()::equals).isPresent())
            .allMatch(column -> column.type().equals(field.type()));
  }

  private static FileGroup narrowed(FileGroup group, Map<String, DataType> types) {
    List<StoredColumn> columns =
        group.columns().stream()
            .map(
                column ->
                    StoredColumn.text(
                        column.name(),
                        column.target().map(types::get).orElse(column.type()),
                        column.target()))
            .toList();
    return new FileGroup(group.storage(), columns, group.files());
  }

  private static DataType narrowed(DataType type, Use use) {
    if (use.whole) {
      return type;
    }
    if (type instanceof ArrayType array) {
      return new ArrayType(narrowed(array.element(), use));
    }
    // Names that differ only in case are told apart by their places, which must then stay.
    if (!(type instanceof StructType struct)
        || struct.fields().isEmpty()
        || !PhysicalTypes.fieldNames(struct).equals(struct.names())) {
      return type;
    }
    List<StructType.Field> kept = new ArrayList<>();
    (use.fields.isEmpty() ? Map.of(0, new Use()) : use.fields)
        .forEach(
            (position, part) -> {
              StructType.Field field = struct.fields().get(position);
              kept.add(new StructType.Field(field.name(), narrowed(field.type(), part)));
            });
    return new StructType(kept);
  }
}
