package dev.teckel.internal.datafusion;

import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.DATE;

import dev.teckel.internal.bridge.Translator;
import dev.teckel.internal.bridge.WireTypes;
import dev.teckel.internal.bridge.process.PythonPackage;
import dev.teckel.internal.bridge.process.PythonSession;
import dev.teckel.internal.bridge.read.FileTable;
import dev.teckel.internal.files.read.Compression;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Quoted;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.text.Unpacking;
import dev.teckel.internal.plan.compile.Ordering;
import dev.teckel.internal.plan.lower.Planning;
import dev.teckel.internal.plan.node.InputTable;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.sql.RenderedQuery;
import dev.teckel.internal.plan.sql.SqlRenderer;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.StructType;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns plans into statements for {@code engine.py}. */
final class DataFusionTranslator implements Translator {
  static final PythonPackage PACKAGE =
      new PythonPackage(
          "datafusion",
          "55.0.0",
          "55.",
          List.of("pyarrow==27.0.0"),
          DataFusionTranslator.class,
          List.of(
              "engine.py",
              "arrow_types.py",
              "files.py",
              "folds.py",
              "footers.py",
              "functions.py",
              "sinks.py"),
          "TOKIO_WORKER_THREADS");

  @Override
  public PythonPackage pythonPackage() {
    return PACKAGE;
  }

  @Override
  public Ordering ordering() {
    return Ordering.ofScans(table -> table.layout() != InputTable.Layout.UNKNOWN);
  }

  /**
   * Its CSV reader takes a quoted empty field for NULL, skips blank lines, and has no other
   * spelling of NULL. It misses a byte order mark that is not unpacked in one piece.
   */
  @Override
  public boolean reads(FileGroup group) {
    if (group.storage() instanceof Storage.Csv csv) {
      return group.columns().size() > 1
          && csv.nullValue().isEmpty()
          && !group.has(Quoted.NULL)
          && (csv.compression() == Compression.NONE
              || group.files().stream().noneMatch(file -> mayBeMarked(file, csv.compression())));
    }
    return group.storage() instanceof Storage.Json json && json.framing() == Storage.Framing.LINES;
  }

  private static boolean mayBeMarked(DataFile file, Compression compression) {
    try (InputStream bytes = Unpacking.open(file.path(), compression, 0)) {
      return bytes.read() == 0xEF;
    } catch (IOException unreadable) {
      return true;
    }
  }

  /** It takes no timestamp without seconds, and cuts a decimal's digits in CSV. */
  @Override
  public boolean parses(DataType type, boolean csv) {
    return type == BOOLEAN
        || type == DATE
        || (type.isNumeric() && !(csv && type instanceof DecimalType));
  }

  @Override
  public Translation translate(Query query, List<FileTable> files, boolean bounded) {
    Set<String> fileTables = files.stream().map(FileTable::name).collect(Collectors.toSet());
    DataFusionDialect dialect = new DataFusionDialect();
    Folds folds = new Folds();
    Query joined = bounded ? PlanRule.apply(List.of(KeyedJoins.RULE), query) : query;
    RenderedQuery rendered =
        SqlRenderer.render(folds.extract(Adaptations.apply(joined, fileTables)), dialect);
    List<Failure> failures = rendered.failures();
    List<Object> steps = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    for (Folds.Fold fold : folds.all()) {
      RenderedQuery step = SqlRenderer.render(fold.step(), dialect, failures);
      failures = step.failures();
      text.append("-- each step of teckel_fold" + steps.size() + "\n" + step.sql() + ";\n");
      steps.add(
          Map.of(
              "sql", step.sql(), "types", fold.arguments().stream().map(WireTypes::of).toList()));
    }
    Map<String, Object> body =
        Map.of(
            "sql",
            rendered.sql(),
            "settings",
            Settings.of(query.plan(), files),
            "tables",
            query.plan().find(Plan.Stored.class).stream()
                .map(Plan.Stored::table)
                .distinct()
                .filter(table -> !fileTables.contains(table))
                .toList(),
            "arities",
            List.copyOf(dialect.hostArities()),
            "folds",
            steps,
            "queries",
            dialect.userQueries());
    return new Translation(body, failures, () -> text + rendered.sql());
  }

  @Override
  public Planning.SqlResult describe(
      Sql step, Map<String, StructType> views, PythonSession session) {
    return DataFusionUserQueries.describe(step, views, session);
  }
}
