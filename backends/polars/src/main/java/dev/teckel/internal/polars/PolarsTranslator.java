package dev.teckel.internal.polars;

import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.INTEGER;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.bridge.Translator;
import dev.teckel.internal.bridge.process.PythonPackage;
import dev.teckel.internal.bridge.process.PythonSession;
import dev.teckel.internal.bridge.read.FileTable;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.plan.compile.Ordering;
import dev.teckel.internal.plan.emulate.SetCounts;
import dev.teckel.internal.plan.emulate.WholeDraws;
import dev.teckel.internal.plan.lower.Planning;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.shortcut.HostJson;
import dev.teckel.internal.polars.frame.Frames;
import dev.teckel.internal.polars.frame.PolarsUserQueries;
import dev.teckel.internal.polars.scalar.Substitutes;
import dev.teckel.internal.polars.tree.Tree;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the bridge needs to know of Polars. */
final class PolarsTranslator implements Translator {
  private static final List<PlanRule> RULES =
      List.of(WholeDraws.RULE, SetCounts.RULE, HostJson.RULE, Substitutes.RULE);

  static final PythonPackage PACKAGE =
      new PythonPackage(
          "polars",
          "2.2.0",
          "2.2.",
          List.of(),
          PolarsTranslator.class,
          List.of(
              "engine.py",
              "polars_batches.py",
              "polars_calls.py",
              "polars_files.py",
              "polars_types.py"),
          "POLARS_MAX_THREADS");

  @Override
  public PythonPackage pythonPackage() {
    return PACKAGE;
  }

  @Override
  public boolean marksParquet() {
    return false;
  }

  @Override
  public Ordering ordering() {
    return Ordering.KEPT;
  }

  @Override
  public boolean reads(FileGroup group) {
    return TextFiles.areReadExactly(group);
  }

  @Override
  public boolean parses(DataType type, boolean csv) {
    return type == INTEGER
        || type == LONG
        || type == BOOLEAN
        || (csv && (type.isWhole() || type.isFloating() || type == DATE));
  }

  @Override
  public Translation translate(Query query, List<FileTable> files, boolean bounded) {
    Frames frames = new Frames();
    Tree result = frames.of(PlanRule.apply(RULES, query));
    List<Tree> kept = frames.kept();
    return new Translation(
        Map.of("kept", kept.stream().map(Tree::json).toList(), "result", result.json()),
        frames.failures(),
        () ->
            IntStream.range(0, kept.size())
                    .mapToObj(i -> "-- kept as " + i + "\n" + kept.get(i).text() + "\n")
                    .collect(Collectors.joining())
                + result.text());
  }

  @Override
  public Planning.SqlResult describe(
      Sql step, Map<String, StructType> views, PythonSession session) {
    return PolarsUserQueries.describe(step, views, session);
  }
}
