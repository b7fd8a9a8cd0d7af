package dev.teckel.internal.duckdb.tune;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.duckdb.read.NumberedScans;
import dev.teckel.internal.execution.ScannedFiles;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.dataset.StoredColumn;
import dev.teckel.internal.parser.expr.TypeParser;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.type.SimpleType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ShortOrdinalsTest {
  @Test
  void onlyRowNumbersThatFitAreShortened() {
    assertThat(sorted(Integer.MAX_VALUE - 1L)).contains("AS INTEGER");
    assertThat(sorted(Integer.MAX_VALUE + 1L)).doesNotContain("AS INTEGER");
    assertThat(sorted(1, 1)).doesNotContain("AS INTEGER");
  }

  /** The statement that sorts Parquet files of so many rows. */
  private static String sorted(long... rows) {
    Origin origin = new Origin("t", Span.NONE);
    FileGroup files =
        new FileGroup(
            new Storage.Parquet(),
            List.of(StoredColumn.text("name", SimpleType.STRING, Optional.of("name"))),
            LongStream.of(rows)
                .mapToObj(count -> new DataFile(Path.of("t"), "t", count, 0, Set.of(), Map.of()))
                .toList());
    Symbol name = new Symbol(SimpleType.STRING);
    Symbol ordinal = Symbol.ordinal();
    Dataset dataset = new Dataset(origin, TypeParser.schema("name string", origin), List.of(files));
    Plan sort =
        new Plan.Sort(
            new Plan.Scan(new ScannedFiles(dataset), Map.of(name, 0), Optional.of(ordinal)),
            List.of(SortKey.ascending(name), SortKey.ascending(ordinal)),
            Optional.empty());
    return Tuned.render(new Query(sort, List.of(name)), NumberedScans.none(), () -> {}).sql();
  }
}
