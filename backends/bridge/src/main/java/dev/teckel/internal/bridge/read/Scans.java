package dev.teckel.internal.bridge.read;

import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.isNull;
import static dev.teckel.internal.plan.scalar.Scalars.nullOf;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.times;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.bridge.Translator;
import dev.teckel.internal.common.Names;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.execution.ScannedFiles;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.rewrite.Rewriter;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Turns the scans of one statement into tables of files, and projections that give the inputs'
 * columns.
 */
public final class Scans {
  /** In place of a column's native type, says that a CSV field was copied as a JSON string. */
  static final String COPIED = "copied";

  private final Translator translator;
  private final List<FileTable> tables = new ArrayList<>();
  private final List<Dataset> datasets = new ArrayList<>();

  public Scans(Translator translator) {
    this.translator = translator;
  }

  public Query lower(Query query) {
    return Rewriter.operators(
        Rewriter.operators(query, LastRows::filtered),
        plan -> plan instanceof Plan.Scan scan ? lower(scan) : plan);
  }

  public List<FileTable> tables() {
    return tables;
  }

  public List<Dataset> datasets() {
    return datasets;
  }

  private Plan lower(Plan.Scan scan) {
    datasets.add(ScannedFiles.of(scan.table()));
    List<FileGroup> groups = ScannedFiles.of(scan.table()).groups();
    if (groups.isEmpty()) {
      return Plan.Values.none(
          Stream.concat(scan.outputs().stream(), Stream.of(new Symbol(BOOLEAN))).toList());
    }
    if (groups.size() == 1) {
      return read(scan, groups.get(0), 0, scan.outputs());
    }
    List<Query> branches = new ArrayList<>();
    long before = 0;
    for (FileGroup group : groups) {
      List<Symbol> outputs =
          scan.outputs().stream().map(column -> new Symbol(column.type())).toList();
      branches.add(new Query(read(scan, group, before, outputs), outputs));
      before += group.ordinals();
    }
    return new Plan.SetOperation(Plan.SetKind.UNION_ALL, branches, scan.outputs(), List.of());
  }

  private Plan read(Plan.Scan scan, FileGroup group, long before, List<Symbol> outputs) {
    Table table = new Table(group, ScannedFiles.of(scan.table()).origin());
    Map<Symbol, Scalar> computed = new LinkedHashMap<>();
    for (int position : scan.columns().values()) {
      computed.put(
          outputs.get(computed.size()),
          table.value(ScannedFiles.of(scan.table()).schema().fields().get(position)));
    }
    if (scan.ordinal().isPresent()) {
      Scalar row = table.column(table.types.size() + 1);
      // These are DuckDB's ordinals, by which a sample draws.
      Scalar file = group.storage() instanceof Storage.Parquet ? table.file() : whole(0);
      Scalar first = plus(times(file, 1L << FileGroup.ROW_BITS), before);
      computed.put(outputs.get(computed.size()), first.equals(whole(0)) ? row : plus(first, row));
    }
    String name = "files" + (tables.size() + 1);
    tables.add(new FileTable(name, group, table.types, List.copyOf(table.used.keySet())));
    Map<Symbol, Integer> positions = new LinkedHashMap<>();
    table.used.forEach((position, symbol) -> positions.put(symbol, position));
    return new Plan.Project(new Plan.Stored(name, positions), List.of(), computed);
  }

  /** The columns of one group, which notes those that are asked for. */
  private final class Table {
    private final FileGroup group;
    private final BridgeConversions conversions;
    private final List<DataType> types;
    private final Map<String, Integer> targets = new HashMap<>();
    private final Map<Integer, Symbol> used = new TreeMap<>();

    Table(FileGroup group, Origin origin) {
      this.group = group;
      conversions = new BridgeConversions(origin, !(group.storage() instanceof Storage.Parquet));
      types =
          group.columns().stream()
              .map(
                  column ->
                      group.storage() instanceof Storage.Parquet
                          ? AnnotatedTypes.readAs(column)
                          : readAs(column.type(), column.nativeType().orElse("")))
              .toList();
      for (int i = 0; i < types.size(); i++) {
        int position = i;
        group.columns().get(i).target().ifPresent(target -> targets.put(target, position));
      }
    }

    private DataType readAs(DataType type, String mark) {

      if (!TypeTrees.isNested(type)) {
        boolean parsed =
            type != BINARY
                && !mark.equals(COPIED)
                && translator.parses(type, group.storage() instanceof Storage.Csv);
        return parsed ? type : STRING;
      }
      if (type instanceof MapType map) {
        // The keys of a JSON object are text, whatever they spell.
        return new MapType(STRING, readAs(map.value(), mark));
      }
      DataType read = TypeTrees.withParts(type, part -> readAs(part, mark));
      if (!(read instanceof StructType struct)) {
        return read;
      }
      List<String> keys = Names.caseless(struct.names());
      return TypeTrees.structOf(keys.size(), keys::get, TypeTrees.parts(struct)::get);
    }

    Symbol column(int position) {
      return used.computeIfAbsent(
          position, unused -> new Symbol(position < types.size() ? types.get(position) : LONG));
    }

    Scalar file() {
      return group.files().size() == 1 ? whole(0) : column(types.size());
    }

    Scalar value(StructType.Field field) {
      Integer position = targets.get(field.name());
      if (position != null) {
        return conversions.convert(
            column(position), group.columns().get(position).type(), field.type());
      }
      List<Scalar> constants =
          group.files().stream()
              .<Scalar>map(file -> new Scalar.Constant(file.constants().get(field.name()), STRING))
              .toList();
      Scalar written =
          Set.copyOf(constants).size() == 1
              ? constants.get(0)
              : element(array(STRING, constants), plus(file(), 1));
      return isNull(written).equals(TRUE)
          ? nullOf(field.type())
          : BridgeConversions.parse(written, field.type());
    }
  }
}
