package dev.teckel.internal.duckdb.tune;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.duckdb.read.NumberedScans;
import dev.teckel.internal.duckdb.sql.DuckDbDialect;
import dev.teckel.internal.execution.ScannedFiles;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.dataset.StoredColumn;
import dev.teckel.internal.parser.expr.TypeParser;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.scalar.Composites;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.sql.SqlRenderer;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The rule changes what a scan reads, which shows in the SQL and not in the printed plan. */
class UsedFieldsTest {
  private static final Path GOLDEN = Path.of("src/test/resources/used-fields.txt");

  @Test
  void aJsonScanLosesTheFieldsThatNothingReads() throws IOException {
    Origin origin = new Origin("t", Span.NONE);
    StructType schema =
        TypeParser.schema("user struct<name:string,address:struct<city:string,zip:long>>", origin);
    DataType user = schema.fields().get(0).type();
    FileGroup files =
        new FileGroup(
            Storage.Json.CANONICAL,
            List.of(StoredColumn.text("user", user, Optional.of("user"))),
            List.of(new DataFile(Path.of("t.json"), "t.json", 1, 80, Set.of(), Map.of())));
    Symbol column = new Symbol(user);
    Symbol city = new Symbol(SimpleType.STRING);
    Plan scan =
        new Plan.Scan(
            new ScannedFiles(new Dataset(origin, schema, List.of(files))),
            Map.of(column, 0),
            Optional.empty());
    Query before =
        new Query(
            new Plan.Project(
                scan, List.of(), Map.of(city, Composites.field(Composites.field(column, 1), 0))),
            List.of(city));

    String plans =
        "-- before\n"
            + sql(before)
            + "\n\n-- after\n"
            + sql(UsedFields.RULE.rewrite().apply(before))
            + "\n";

    if (System.getProperty("regenerate") != null) {
      Files.writeString(GOLDEN, plans);
    }
    assertThat(plans).isEqualTo(Files.readString(GOLDEN));
  }

  private static String sql(Query query) {
    return SqlRenderer.render(
            query, new DuckDbDialect(joined -> false, NumberedScans.none(), () -> {}))
        .sql();
  }
}
