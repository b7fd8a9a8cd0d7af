package dev.teckel.internal.engine.metadata;

import dev.teckel.internal.engine.dag.PipelineDag;
import dev.teckel.internal.parser.expr.Exprs;
import dev.teckel.internal.parser.expr.Sources;
import dev.teckel.model.Pipeline;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.metadata.AssetMetadata;
import dev.teckel.model.metadata.ColumnMetadata;
import dev.teckel.model.source.ColumnDefinition;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.aggregate.Cube;
import dev.teckel.model.source.aggregate.Group;
import dev.teckel.model.source.aggregate.GroupingSets;
import dev.teckel.model.source.aggregate.Rollup;
import dev.teckel.model.source.columns.AddColumns;
import dev.teckel.model.source.columns.CastColumns;
import dev.teckel.model.source.columns.Conditional;
import dev.teckel.model.source.columns.DropColumns;
import dev.teckel.model.source.columns.Enrich;
import dev.teckel.model.source.columns.FillNa;
import dev.teckel.model.source.columns.RenameColumns;
import dev.teckel.model.source.columns.Replace;
import dev.teckel.model.source.columns.Select;
import dev.teckel.model.source.columns.Window;
import dev.teckel.model.source.combine.AsOfJoin;
import dev.teckel.model.source.combine.ColumnMatch;
import dev.teckel.model.source.combine.Join;
import dev.teckel.model.source.combine.LateralJoin;
import dev.teckel.model.source.combine.Scd2;
import dev.teckel.model.source.combine.Union;
import dev.teckel.model.source.execution.Coalesce;
import dev.teckel.model.source.execution.Hint;
import dev.teckel.model.source.execution.Repartition;
import dev.teckel.model.source.rows.Assertion;
import dev.teckel.model.source.rows.Distinct;
import dev.teckel.model.source.rows.DropNa;
import dev.teckel.model.source.rows.Limit;
import dev.teckel.model.source.rows.Offset;
import dev.teckel.model.source.rows.OrderBy;
import dev.teckel.model.source.rows.Sample;
import dev.teckel.model.source.rows.Tail;
import dev.teckel.model.source.rows.Where;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Tells which columns may hold what is tagged {@code pii}, so that messages do not show them. The
 * tag is followed by name through renames and expressions. Past a step that moves values between
 * columns in any other way, every column counts.
 */
public final class PersonalData {
  private static final String TAG = "pii";

  /** The steps that leave every value under the name that it had. */
  private static final Set<Class<?>> KEEP_NAMES =
      Set.of(
          Where.class,
          OrderBy.class,
          Distinct.class,
          Limit.class,
          Offset.class,
          Tail.class,
          Sample.class,
          Assertion.class,
          DropNa.class,
          DropColumns.class,
          CastColumns.class,
          FillNa.class,
          Replace.class,
          Join.class,
          AsOfJoin.class,
          LateralJoin.class,
          Scd2.class,
          Repartition.class,
          Coalesce.class,
          Hint.class);

  /** What is known of one asset. */
  private static final class Marks {
    final Set<String> columns = new HashSet<>();

    /**
     * The asset, or one before it, is tagged as a whole and does not say which columns it means.
     */
    boolean wholeAsset;

    /** A tagged column went where it cannot be followed. */
    boolean lost;

    boolean has(String column) {
      // A join calls a column `asset.column`, and a struct's field is `column.field`.
      String name = normal(column);
      return columns.contains(name)
          || Arrays.stream(name.split("\\.", -1)).anyMatch(columns::contains);
    }

    void add(String column) {
      String name = normal(column);
      columns.add(name);
      columns.add(name.substring(name.lastIndexOf('.') + 1));
    }
  }

  private final Pipeline pipeline;
  private final Map<String, Marks> marks = new HashMap<>();

  public PersonalData(Pipeline pipeline) {
    this.pipeline = pipeline;
  }

  /** Whether the values of a column must be hidden. The graph is walked at the first question. */
  public synchronized boolean isPersonal(String asset, String column) {
    if (marks.isEmpty()) {
      PipelineDag dag = PipelineDag.declared(pipeline);
      Tags tags = new Tags(pipeline, dag);
      dag.order().forEach(name -> marks.put(name, marksOf(name, dag, tags.declaredBy(name))));
    }
    Marks known = Objects.requireNonNull(marks.get(asset));
    return known.wholeAsset || known.lost || known.has(column);
  }

  private Marks marksOf(String asset, PipelineDag dag, AssetMetadata declared) {
    Marks own = new Marks();
    for (String dependency : dag.dependencies(asset)) {
      Marks inherited = Objects.requireNonNull(marks.get(dependency));
      own.columns.addAll(inherited.columns);
      own.wholeAsset |= inherited.wholeAsset && !hasTag(declared.removeTags());
      own.lost |= inherited.lost;
    }
    dag.step(asset).ifPresent(step -> follow(step, own, dag));
    List<ColumnMetadata> tagged = new ArrayList<>(declared.columns());
    pipeline.outputs().stream()
        .filter(output -> output.name().equals(asset))
        .forEach(output -> tagged.addAll(output.metadata().columns()));
    tagged.removeIf(column -> !hasTag(column.tags()));
    tagged.forEach(column -> own.add(column.name().text()));
    boolean taggedOutput =
        pipeline.outputs().stream()
            .anyMatch(output -> output.name().equals(asset) && hasTag(output.metadata().tags()));
    own.wholeAsset |=
        (hasTag(declared.tags()) && tagged.isEmpty()) || (taggedOutput && own.columns.isEmpty());
    return own;
  }

  private void follow(Source step, Marks own, PipelineDag dag) {
    if (step instanceof LateralJoin join) {
      // The steps of the right side may have copied the left side's values under any name.
      Marks left = Objects.requireNonNull(marks.get(join.left().name()));
      own.lost |= !left.columns.isEmpty() && dag.step(join.right().name()).isPresent();
    }
    if (own.columns.isEmpty() || KEEP_NAMES.contains(step.getClass())) {
      return;
    }
    if (step instanceof RenameColumns rename) {
      rename.mappings().stream()
          .filter(mapping -> own.has(mapping.from().text()))
          .map(mapping -> mapping.to().text())
          .toList()
          .forEach(own::add);
    } else if (step instanceof AddColumns add) {
      add.columns().forEach(column -> define(column, own));
    } else if (step instanceof Window window) {
      window.functions().forEach(column -> define(column, own));
    } else if (step instanceof Conditional conditional) {
      Sources.expressions(step)
          .forEach(part -> define(new ColumnDefinition(conditional.outputColumn(), part), own));
    } else if (step instanceof Enrich enrich) {
      own.add(enrich.responseColumn().text());
    } else if (step instanceof Select
        || step instanceof Group
        || step instanceof Rollup
        || step instanceof Cube
        || step instanceof GroupingSets) {
      Sources.expressions(step).forEach(entry -> project(entry, own));
    } else {
      own.lost |= !(step instanceof Union union && union.match() != ColumnMatch.BY_POSITION);
    }
  }

  private static void define(ColumnDefinition column, Marks own) {
    if (reads(column.expression().tree(), own)) {
      own.add(column.name().text());
    }
  }

  private static void project(Expression entry, Marks own) {
    Expr tree = entry.tree();
    if (tree instanceof Expr.Star star) {
      own.lost |= star.qualifier().stream().anyMatch(own::has);
    } else if (reads(tree, own)) {
      own.add(entry.name());
      // A generator without an alias names its columns itself.
      own.lost |= entry.alias().isEmpty() && !(tree instanceof Expr.Name);
    }
  }

  private static boolean reads(Expr tree, Marks own) {
    if (tree instanceof Expr.Call call && call.name().equals("count")) {
      return false;
    }
    return tree instanceof Expr.Star
        || (tree instanceof Expr.Name name && own.has(String.join(".", name.parts())))
        || Exprs.children(tree).stream().anyMatch(child -> reads(child, own));
  }

  private static boolean hasTag(List<String> tags) {
    return tags.stream().anyMatch(TAG::equalsIgnoreCase);
  }

  private static String normal(String column) {
    return column.replace("`", "").toLowerCase(Locale.ROOT);
  }
}
