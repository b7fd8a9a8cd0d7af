package dev.teckel.internal.engine.output;

import dev.teckel.backend.Backend;
import dev.teckel.internal.engine.steps.ExprBuilder;
import dev.teckel.internal.engine.steps.NamedFrame;
import dev.teckel.internal.io.read.Problems;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.OutputRows;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A frame, as a connector sees it. */
record FrameExport<F>(Backend<F> backend, F frame, OutputSource output) implements OutputRows {
  @Override
  public StructType schema() {
    return asWritten(backend.schema(frame));
  }

  private static StructType asWritten(StructType schema) {
    return new StructType(
        schema.fields().stream()
            .map(field -> new StructType.Field(field.name(), asWritten(field.type())))
            .toList());
  }

  private static DataType asWritten(DataType type) {
    if (type instanceof StructType struct) {
      return asWritten(struct);
    }
    if (type instanceof ArrayType array) {
      return new ArrayType(asWritten(array.element()));
    }
    if (type instanceof MapType map) {
      return new MapType(asWritten(map.key()), asWritten(map.value()));
    }
    return type.isInterval() ? SimpleType.STRING : type;
  }

  @Override
  public boolean isEmpty() {
    return backend.fetch(frame, 1).values().isEmpty();
  }

  @Override
  public OutputRows select(List<OutputRows.Column> columns) {
    StructType written = schema();
    List<Fit.Column> arranged = new ArrayList<>();
    for (OutputRows.Column column : columns) {
      DataType own = written.fields().get(written.names().indexOf(column.source())).type();
      arranged.add(
          new Fit.Column(
              column.source(),
              column.name(),
              Optional.of(column.type()).filter(type -> !type.equals(own))));
    }
    return new FrameExport<>(
        backend, Fitting.arrange(backend, output.origin(), frame, arranged), output);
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
      return new FrameExport<>(backend, rows.frame(), output);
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
    return TeckelException.failed(
        Diagnostic.error(
                missing ? ErrorCode.DATA : ErrorCode.DUPLICATE,
                "output `"
                    + output.name()
                    + "` has "
                    + (missing ? "a row" : row.get(0) + " rows")
                    + " with the key "
                    + Problems.excerpt(shown))
            .at(output.origin())
            .withHelp(
                missing
                    ? "a NULL matches no row; remove such rows first, with `dropNa`"
                    : "keep one row for each key first, with `distinct` or a `window` of row_number()"));
  }

  @Override
  public OptionalLong write(String format, Path path, Map<String, String> options) {
    return backend.stage(
        frame,
        new OutputSource(
            output.origin(), format, path.toString(), WriteMode.ERROR, options, output.metadata()));
  }
}
