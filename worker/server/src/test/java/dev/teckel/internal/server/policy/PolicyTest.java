package dev.teckel.internal.server.policy;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.internal.worker.Allowance;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.combine.JoinType;
import dev.teckel.model.source.combine.LateralJoin;
import dev.teckel.model.source.execution.Sql;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an engine that finds files by itself, as Spark does, may be given. */
class PolicyTest {
  private static final Origin AT = new Origin("orders", Span.NONE);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          csv     | s3a://bucket/a          | header
          jdbc    | jdbc:derby:/etc         | header
          orc     | /data/a                 | header
          csv     | /data/{..,x}/a          | header
          csv     | /data/\\.\\./a          | header
          csv     | file:///data/%7B..%7D/a | header
          parquet | /data/a                 | PATHS
          """)
  void aPlaceBeyondTheRootsNeedsLeave(String format, String path, String option) {
    Map<String, String> options = Map.of(option, "true");
    assertThatThrownBy(
            () -> new Policy(Set.of(Allowance.CODE)).admit(AT, format, path, options, "spark"))
        .hasMessageContaining("--allow network");
    new Policy(Set.of(Allowance.NETWORK)).admit(AT, format, path, options, "spark");
  }

  @Test
  void sqlIsFoundWithinALateralJoin() {
    AssetRef orders = new AssetRef("orders", Span.NONE);
    Source join =
        new LateralJoin(
            AT,
            orders,
            orders,
            JoinType.INNER,
            List.of(),
            List.of(new Sql(AT, "SELECT 1", Span.NONE, List.of(orders))));
    assertThatThrownBy(() -> new Policy(Set.of(Allowance.NETWORK)).admit(join, "spark"))
        .hasMessageContaining("--allow code");
  }
}
