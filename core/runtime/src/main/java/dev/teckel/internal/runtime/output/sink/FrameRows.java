package dev.teckel.internal.runtime.output.sink;

import dev.teckel.backend.Backend;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.connector.FileFormat;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.files.publish.Disk;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.write.OutputProblems;
import dev.teckel.internal.files.write.WriteFailure;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.parser.expr.ExpressionParser;
import dev.teckel.internal.parser.expr.Subject;
import dev.teckel.internal.parser.expr.Syntax;
import dev.teckel.internal.parser.lex.PlacedText;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.ColumnOrExpression;
import dev.teckel.model.source.columns.Select;
import dev.teckel.model.source.combine.JoinType;
import dev.teckel.model.type.Rows;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.RowFilter;
import dev.teckel.spi.TableSource;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A frame, as a connector sees it. */
public final class FrameRows<F> implements OutputRows {
  private final Backend<F> backend;
  private final Optional<RunConnectors> connectors;
  private final Instant now;
  private final F frame;
  private final OutputSource output;
  private @Nullable StructType schema;

  FrameRows(
      Backend<F> backend,
      Optional<RunConnectors> connectors,
      Instant now,
      F frame,
      OutputSource output) {
    this.now = now;
    this.backend = backend;
    this.connectors = connectors;
    this.frame = frame;
    this.output = output;
  }

  private FrameRows<F> with(F other) {
    return new FrameRows<>(backend, connectors, now, other, output);
  }

  F frame() {
    return frame;
  }

  /** It is kept, since a backend may have to compute a row for it. */
  @Override
  public synchronized StructType schema() {
    if (schema == null) {
      schema = asWritten(backend.schema(frame));
    }
    return schema;
  }

  private static StructType asWritten(StructType schema) {
    return (StructType)
        TypeTrees.withLeaves(schema, type -> type.isInterval() ? SimpleType.STRING : type);
  }

  @Override
  public Rows first(int most) {
    return backend.fetch(frame, most);
  }

  @Override
  public FrameRows<F> select(List<Column> columns) {
    AssetRef from = new AssetRef(output.name(), output.origin().span());
    return with(
        backend.apply(
            new Select(output.origin(), from, columns.stream().map(this::entry).toList()),
            Map.of(from.name(), frame)));
  }

  private ColumnOrExpression entry(Column column) {
    Span span = output.origin().span();
    if (column.source().isEmpty() && !schema().names().contains("")) {
      ExprBuilder build = new ExprBuilder(span);
      Expr nothing = build.cast(build.text(null), column.type());
      return ColumnOrExpression.of(
          new Expression(nothing, Optional.of(column.name()), "NULL as `" + column.name() + "`"));
    }
    boolean casts =
        !schema()
            .fields()
            .get(schema().names().indexOf(column.source()))
            .type()
            .equals(column.type());
    if (!casts && column.source().equals(column.name())) {
      return ColumnOrExpression.of(new ColumnName(column.source(), span));
    }
    Expr name = new Expr.Name(List.of(column.source()), span);
    return ColumnOrExpression.of(
        new Expression(
            casts ? new Expr.Cast(name, column.type(), false, span) : name,
            Optional.of(column.name()),
            "`" + column.source() + "` as `" + column.name() + "`"));
  }

  @Override
  public OutputRows with(String name, String expression) {
    PlacedText text = PlacedText.at(expression, output.origin().span());
    Expr tree =
        ExpressionParser.parse(text, Subject.ofAsset(output.name()), Syntax.DEFAULT, false).tree();
    return with(named(frame).add(Map.of(name, tree)).frame());
  }

  @Override
  public RowFilter filter(String option, String condition) {
    NamedFrame<F> rows = new NamedFrame<>(backend, output.origin(), output.name(), frame);
    return new FrameFilter<>(rows, schema(), now, option, condition, this::with);
  }

  @Override
  public OutputRows distinct() {
    return with(named(frame).distinct().frame());
  }

  @Override
  public OutputRows read(TableSource source) {
    return with(frameOf(source));
  }

  private F frameOf(TableSource source) {
    return backend.readInput(connectors.orElseThrow().formats().inputOf(output, source));
  }

  private NamedFrame<F> named(F rows) {
    return new NamedFrame<>(backend, output.origin(), output.name(), rows);
  }

  @Override
  public OutputRows lookUp(TableSource source, List<String> keys, boolean found) {
    NamedFrame<F> theirs = named(frameOf(source));
    String prefix = "key";
    while (theirs.schema().names().toString().toLowerCase(Locale.ROOT).contains(prefix)) {
      prefix += "_";
    }
    ExprBuilder build = new ExprBuilder(output.origin().span());
    Map<String, Expr> ours = new LinkedHashMap<>();
    List<Expr> equal = new ArrayList<>();
    for (String key : keys) {
      String alias = prefix + ours.size();
      ours.put(alias, build.column(key));
      equal.add(build.equal(build.column(key), build.column(alias)));
    }
    return with(
        theirs
            .join(
                found ? JoinType.LEFT_SEMI : JoinType.LEFT_ANTI,
                named(frame).select(ours),
                build.all(equal))
            .frame());
  }

  @Override
  public OutputRows keyedBy(List<String> keys) {
    // Shared, so that the rows that are checked are those that are written.
    NamedFrame<F> rows =
        new NamedFrame<>(backend, output.origin(), output.name(), backend.share(frame));
    ExprBuilder build = new ExprBuilder(output.origin().span());
    List<Expr> columns = keys.stream().map(build::column).toList();
    Expr sound = build.equal(build.call("count", build.bool(true)), build.countDistinct(columns));
    if (Boolean.TRUE.equals(rows.select(Map.of("sound", sound)).fetch(1).values().get(0).get(0))) {
      return with(rows.frame());
    }
    Map<String, Expr> shown = new LinkedHashMap<>();
    shown.put("alike", build.countAlike(columns));
    columns.forEach(column -> shown.put("key" + shown.size(), column));
    Expr usable =
        build.all(
            shown.keySet().stream()
                .map(
                    name ->
                        name.equals("alike")
                            ? build.equal(build.column(name), build.number(BigDecimal.ONE))
                            : build.isNotNull(build.column(name)))
                .toList());
    throw badKey(rows.select(shown).where(build.not(usable)).fetch(1).values().get(0));
  }

  /**
   * @param row how many rows have a key, and then that key
   */
  private TeckelException badKey(List<@Nullable Object> row) {
    List<@Nullable Object> key = row.subList(1, row.size());
    boolean missing = key.stream().anyMatch(Objects::isNull);
    String shown =
        key.stream()
            .map(value -> Objects.toString(value, "NULL"))
            .collect(Collectors.joining(", "));
    return OutputProblems.failed(
        output.origin(),
        missing ? ErrorCode.DATA : ErrorCode.DUPLICATE,
        "has "
            + (missing ? "a row" : row.get(0) + " rows")
            + " with the key "
            + InputProblems.excerpt(shown),
        missing
            ? "a NULL matches no row; remove such rows first, with `dropNa`"
            : "keep one row for each key first, with `distinct` or a `window` of row_number()");
  }

  @Override
  public OptionalLong write(String format, Path path, Map<String, String> options) {
    OutputSource staged =
        new OutputSource(
            output.origin(), format, path.toString(), WriteMode.ERROR, options, output.metadata());
    Optional<FileFormat> foreign =
        connectors.flatMap(run -> run.formats().fileFormat(output.origin(), format));
    try {
      return foreign.isPresent()
          ? convert(foreign.get(), WriteOptions.of(staged), path)
          : backend.stage(frame, staged);
    } catch (IOException failure) {
      throw WriteFailure.of(
          output.origin(), path.toString(), WriteFailure.reason(failure), failure);
    }
  }

  /** A format that the engine lacks is written as Parquet first. */
  private OptionalLong convert(FileFormat format, WriteOptions options, Path target)
      throws IOException {
    StructType held = options.fileSchema(schema(), output.origin());
    Path written =
        connectors.orElseThrow().folder().resolve(options.isFolder() ? "rows" : "rows.parquet");
    Map<String, String> asParquet = new LinkedHashMap<>(options.forBackend());
    asParquet.remove("compression");
    OptionalLong rows = write("parquet", written, asParquet);
    for (Path part : Disk.files(written).keySet()) {
      Path file =
          target.resolve(
              written.relativize(part).toString().replaceFirst("\\.parquet$", options.extension()));
      Files.createDirectories(file.getParent());
      connectors.orElseThrow().checkCancelled();
      format.fromParquet(output.origin(), part, held, options.codec(), file);
      Files.delete(part);
    }
    return rows;
  }
}
