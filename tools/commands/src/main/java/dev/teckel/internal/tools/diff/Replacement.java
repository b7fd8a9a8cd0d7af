package dev.teckel.internal.tools.diff;

import dev.teckel.backend.Backend;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.connector.input.FileSource;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.option.TableChange;
import dev.teckel.internal.parser.expr.ExpressionParser;
import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.internal.runtime.AssetFrames;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.source.combine.JoinType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The rows that one output would write, and those of its destination that would give way. */
final class Replacement<F> {
  private static final Set<String> TYPED_FILES = Set.of("parquet", "json", "orc", "avro");

  private final OutputSource output;
  private final OptionValues options;
  private final TableChange change;
  private final boolean exists;
  private final ExprBuilder make;
  private final NamedFrame<F> written;
  private final NamedFrame<F> replaced;

  /**
   * @param frame none, if nothing is new to the destination
   */
  Replacement(AssetFrames<F> assets, RunContext context, OutputSource output, Optional<F> frame) {
    this.output = output;
    options = new OptionValues(output);
    change = TableChange.of(output.mode(), options);
    make = new ExprBuilder(output.origin().span());
    ReadBack<F> reader = new ReadBack<>(assets, context, output);
    exists = reader.exists();
    if (frame.isEmpty()) {
      replaced = reader.destination(new StructType(List.of()));
      written = replaced;
      return;
    }
    Backend<F> backend = assets.backend();
    NamedFrame<F> rows =
        new NamedFrame<>(backend, output.origin(), output.name(), backend.share(frame.get()));
    written =
        reader.asWritten(
            change
                .deleteWhen()
                .map(deleted -> rows.where(make.not(make.isTrue(condition(deleted)))))
                .orElse(rows));
    replaced =
        exists
            ? givingWay(reader.destination(rows.schema()), rows, reader.partitions(rows.schema()))
            : written.limit(0);
  }

  private NamedFrame<F> givingWay(NamedFrame<F> old, NamedFrame<F> rows, List<String> partitions) {
    if (change.upserts()) {
      return alike(old, rows, change.keys(rows.schema(), output.origin()));
    }
    if (output.mode() == WriteMode.APPEND) {
      return old.limit(0);
    }
    if (isDynamic()) {
      return alike(old, rows, partitions);
    }
    return change.replaceWhere().map(where -> old.where(condition(where))).orElse(old);
  }

  private boolean isDynamic() {
    return options.text("partitionOverwriteMode").orElse("").equalsIgnoreCase("dynamic");
  }

  /** The old rows that have the values of some new row in these columns. */
  private NamedFrame<F> alike(NamedFrame<F> old, NamedFrame<F> rows, List<String> columns) {
    Map<String, Expr> values = new LinkedHashMap<>();
    List<Expr> equal = new ArrayList<>();
    for (String column : columns) {
      String alias = "new value of " + column;
      values.put(alias, make.column(column));
      equal.add(
          make.compare(
              make.column(column), Expr.Binary.Operator.NULL_SAFE_EQUAL, make.column(alias)));
    }
    return columns.isEmpty()
        ? old
        : old.join(JoinType.LEFT_SEMI, rows.select(values), make.all(equal));
  }

  private Expr condition(String text) {
    return ExpressionParser.parse(text, output.origin()).tree();
  }

  boolean exists() {
    return exists;
  }

  NamedFrame<F> written() {
    return written;
  }

  NamedFrame<F> replaced() {
    return replaced;
  }

  List<String> upsertKeys() {
    return change.upsertKeys();
  }

  /** A destination that keeps its columns and their types can only gain one. */
  boolean shows(Difference.ColumnChange column) {
    if (column.before().isEmpty()) {
      return change.mergeSchema()
          || change.deleteWhen().stream()
              .flatMap(deleted -> Exprs.descendants(condition(deleted), Expr.Name.class).stream())
              .noneMatch(name -> name.parts().get(0).equalsIgnoreCase(column.name()));
    }
    boolean anew =
        FileSource.reads(output.format())
            ? output.mode() != WriteMode.APPEND && !isDynamic() && change.replaceWhere().isEmpty()
            : options.flag("overwriteSchema").orElse(false);
    return anew && column.after().map(type -> isKept(type, column.before().get())).orElse(true);
  }

  /** Whether a type that is not the old one would be read back as it is. */
  private boolean isKept(DataType type, DataType old) {
    String format = output.format().toLowerCase(Locale.ROOT);
    return (TYPED_FILES.contains(format) || !FileSource.reads(format))
        && !TypeTrees.withLeaves(type, leaf -> stored(leaf, format)).equals(old);
  }

  private static DataType stored(DataType type, String format) {
    if (type.isInterval() || type == SimpleType.NULL) {
      return SimpleType.STRING;
    }
    return format.equals("avro") && (type == SimpleType.BYTE || type == SimpleType.SHORT)
        ? SimpleType.INTEGER
        : type;
  }
}
