package dev.teckel.internal.runtime.output;

import dev.teckel.backend.Backend;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.model.OutputSource;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** CSV's option {@code escapeFormulas}, as a step before the write, so that any backend has it. */
public final class FormulaEscapes {
  /** What makes a spreadsheet take a field for a formula, as OWASP lists it. */
  private static final String START = "^[=+@\t\r-]";

  private FormulaEscapes() {}

  /**
   * The rows with an apostrophe before each such text and name. Folders' names stay as they are.
   */
  public static <F> F apply(Backend<F> backend, F frame, OutputSource output) {
    if (!output.format().equalsIgnoreCase("csv")
        || !WriteOptions.of(output).spreadsheet().escapeFormulas()) {
      return frame;
    }
    NamedFrame<F> rows = new NamedFrame<>(backend, output.origin(), output.name(), frame);
    StructType schema = rows.schema();
    List<Integer> inFiles = WriteOptions.of(output).fileColumns(schema, output.origin());
    ExprBuilder build = new ExprBuilder(output.origin().span());
    Map<String, Expr> columns = new LinkedHashMap<>();
    for (StructType.Field field : schema.fields()) {
      boolean inFile = inFiles.contains(columns.size());
      Expr value = build.column(field.name());
      String name = inFile ? field.name().replaceFirst(START, "'$0") : field.name();
      while (!name.equals(field.name()) && schema.names().contains(name)) {
        name = "'" + name;
      }
      columns.put(
          name,
          inFile && field.type() == SimpleType.STRING
              ? build.ifElse(
                  build.matches(value, START), build.call("concat", build.text("'"), value), value)
              : value);
    }
    return rows.select(columns).frame();
  }
}
