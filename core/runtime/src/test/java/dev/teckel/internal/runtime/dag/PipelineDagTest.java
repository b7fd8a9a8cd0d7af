package dev.teckel.internal.runtime.dag;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.teckel.internal.runtime.Pipelines;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.combine.LateralJoin;
import dev.teckel.model.source.rows.Limit;
import dev.teckel.model.source.rows.Where;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PipelineDagTest {
  @Test
  void anAssetsWaveIsItsLongestPath() {
    PipelineDag dag =
        PipelineDag.of(
            Pipelines.withSteps(
                "name: z, union: {sources: [a, y]}",
                "name: y, limit: {from: x, count: 1}",
                "name: x, limit: {from: b, count: 1}"));

    assertThat(dag.waves())
        .containsExactly(List.of("a", "b"), List.of("x"), List.of("y"), List.of("z"));
  }

  @Test
  void aCycleInAPipelineBuiltByHandIsPrinted() {
    Pipeline valid = Pipelines.withSteps("name: z, limit: {from: a, count: 1}");
    List<Source> loop = List.of(limit("z", "y"), limit("y", "z"));
    Pipeline cyclic =
        new Pipeline(
            valid.version(),
            valid.inputs(),
            loop,
            valid.outputs(),
            List.of(),
            List.of(),
            List.of(),
            valid.config(),
            valid.hooks(),
            valid.metadata(),
            Map.of(),
            List.of());

    assertThatThrownBy(() -> PipelineDag.of(cyclic))
        .hasMessageStartingWith("error[E-CYCLE-001]: asset `z` depends on itself: z -> y -> z");
  }

  @Test
  void aSplitBecomesTwoFilters() {
    PipelineDag dag =
        PipelineDag.of(
            Pipelines.withSteps(
                "name: s, split: {from: a, condition: 'id > 1', pass: z, fail: rest}"));

    assertThat(dag.steps())
        .extracting(Source::name, step -> ((Where) step).filter().text())
        .containsExactly(
            tuple("z", "id > 1"), tuple("rest", "CASE WHEN id > 1 THEN FALSE ELSE TRUE END"));
  }

  @Test
  void stepsFoldIntoALateralJoinFromTheFirstThatNamesItsLeftSide() {
    PipelineDag dag =
        PipelineDag.of(
            Pipelines.withSteps(
                "name: plain, where: {from: b, filter: 'qty > 0'}",
                "name: own, where: {from: plain, filter: 'place = a.shop'}",
                "name: top, limit: {from: own, count: 2}",
                "name: z, lateralJoin: {left: a, right: top}"));

    LateralJoin join = (LateralJoin) dag.step("z").orElseThrow();
    assertThat(join.right().name()).isEqualTo("plain");
    assertThat(join.steps()).extracting(Source::name).containsExactly("own", "top");
    assertThat(dag.order()).containsExactly("a", "b", "plain", "z");
  }

  @Test
  void aStepWithAnotherConsumerIsNotFolded() {
    PipelineDag dag =
        PipelineDag.of(
            Pipelines.withSteps(
                "name: own, where: {from: b, filter: 'place = a.shop'}",
                "name: other, limit: {from: own, count: 2}",
                "name: z, lateralJoin: {left: a, right: own}"));

    assertThat(((LateralJoin) dag.step("z").orElseThrow()).steps()).isEmpty();
  }

  @Test
  void onlyReadersThatAreNeededMakeAnAssetShared() {
    Pipeline pipeline =
        Pipelines.withSteps(
            "name: idle, limit: {from: a, count: 1}",
            "name: gate, assertion: {from: b, checks: [{rule: 'id > 0'}]}",
            "name: x, limit: {from: a, count: 1}",
            "name: z, union: {sources: [x, x]}");
    PipelineDag dag = PipelineDag.of(pipeline);

    NeededAssets demand = new NeededAssets(dag, Selection.of(pipeline, dag, List.of()));

    assertThat(demand.waves()).containsExactly(List.of("a", "b"), List.of("x"), List.of("z"));
    assertThat(dag.order().stream().filter(demand::isShared)).containsExactly("x");
  }

  private static Source limit(String name, String from) {
    return new Limit(new Origin(name, Span.NONE), new AssetRef(from, Span.NONE), 1);
  }
}
