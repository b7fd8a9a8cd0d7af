package dev.teckel.internal.duckdb.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.duckdb.tune.QueryPieces;
import dev.teckel.internal.duckdb.tune.Tuned;
import dev.teckel.internal.execution.ScannedFiles;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.type.SimpleType;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QueryPiecesTest {
  private static final int THREADS = 2;

  private final Random random = new Random(1);
  private final List<Dataset> inputs = new ArrayList<>();

  @TempDir Path base;

  @Test
  void thePiecesHoldTheRowsOfTheWholeInTheirOrder() throws SQLException {
    Folder folder = new Folder(base);
    for (int input = 0, row = 0; input < 4; input++) {
      for (int file = 0; file < 1 + 3 * input; file++, row += 30) {
        // A blank line has a file copied, which puts it in another group.
        String rows =
            IntStream.range(row, row + 1 + random.nextInt(30))
                .mapToObj(n -> n + ",x\n")
                .collect(Collectors.joining());
        folder.write(
            input + "/" + file + ".csv", "n,s\n" + rows + (random.nextInt(7) == 0 ? "\n" : ""));
      }
      inputs.add(folder.open("csv", Integer.toString(input), "header=true", "inferSchema=true"));
    }
    int cut = 0;
    for (int trial = 0; trial < 40; trial++) {
      Query whole = query(2);
      List<Query> pieces = QueryPieces.of(whole, THREADS, random.nextInt(300));
      cut += pieces.size() > 2 ? 1 : 0;
      List<List<String>> rows = new ArrayList<>();
      for (Query piece : pieces) {
        rows.addAll(rows(piece));
      }
      assertThat(rows).isEqualTo(rows(whole));
    }
    assertThat(cut).isGreaterThan(15);
  }

  @Test
  void largeFilesAreReadSoFewAtOnceThatThreadsShareThem() {
    Folder folder = new Folder(base);
    IntStream.range(0, 9).forEach(file -> folder.write("t/" + file + ".csv", "n\n1\n2\n"));
    Query scan = scan(folder.open("csv", "t", "header=true", "inferSchema=true"));

    assertThat(QueryPieces.of(scan, THREADS, 5))
        .extracting(
            piece ->
                ScannedFiles.of(((Plan.Scan) piece.plan()).table()).groups().get(0).files().size())
        .containsExactly(4, 4, 1);
    assertThat(QueryPieces.of(scan, THREADS, 6)).containsExactly(scan);
  }

  private Query query(int depth) {
    Query query = scan(inputs.get(random.nextInt(inputs.size())));
    if (depth > 0 && random.nextInt(3) > 0) {
      List<Symbol> outputs = List.of(new Symbol(SimpleType.LONG));
      List<Query> branches =
          Stream.generate(() -> query(depth - 1)).limit(random.nextInt(2, 4)).toList();
      query =
          new Query(
              new Plan.SetOperation(Plan.SetKind.UNION_ALL, branches, outputs, List.of()), outputs);
    }
    Scalar some = Scalars.less(Scalars.remainder(query.columns().get(0), 5), Scalars.whole(3));
    return random.nextBoolean()
        ? query
        : new Query(new Plan.Filter(query.plan(), some), query.columns());
  }

  private static Query scan(Dataset dataset) {
    Symbol first = new Symbol(dataset.schema().fields().get(0).type());
    return new Query(
        new Plan.Scan(new ScannedFiles(dataset), Map.of(first, 0), Optional.empty()),
        List.of(first));
  }

  private static List<List<String>> rows(Query query) throws SQLException {
    return Folder.query(Tuned.render(query, NumberedScans.none(), () -> {}).sql());
  }
}
