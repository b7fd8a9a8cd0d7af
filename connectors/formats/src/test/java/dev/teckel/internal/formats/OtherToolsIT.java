package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.spi.Checkpoint;
import dev.teckel.spi.CommitRequest;
import dev.teckel.spi.Sink;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Both directions against deltalake, PyArrow and fastavro, in the Python of FORMATS_PYTHON. */
class OtherToolsIT extends Fixture {
  private static final String PRELUDE =
      """
      import fastavro, pyarrow.orc as orc
      from deltalake import DeltaTable, QueryBuilder, write_deltalake
      def sql(query, path="t"):
          return pa.table(QueryBuilder().register("t", DeltaTable(path)).execute(query).read_all())
      """;

  private static final String TABLE = at("delta", "t");

  /** PyArrow keeps ORC's timestamps in nanoseconds, which do not reach so far back. */
  private static final String RECENT_ROWS = ROWS.replace("1500-", "1900-");

  private static final String RECENT =
      """
      rows[1]["at"] = rows[1]["at"].replace(year=1900)
      table = pa.Table.from_pylist(rows, schema)
      """;

  private void python(String script) {
    OtherPython.run(folder, PRELUDE + script);
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "datafusion", "polars"})
  void whatAnEngineWritesTheOthersRead(String engine) {
    backend = engine;
    String input = json(TYPES, ROWS);
    job(pipeline(input, TABLE)
            + "  - {name: t, "
            + at("avro", "t.avro")
            + "}\n  - {name: t, "
            + at("delta", "parts", "partitionBy: 'yes,id,d,day,at,wall'")
            + "}\n")
        .build()
        .run();
    copy(json(TYPES, RECENT_ROWS), at("orc", "t.orc"));
    python(
        """
        same(DeltaTable("t").to_pyarrow_table().to_pylist(), table.to_pylist())
        same(pa.schema(DeltaTable("t").schema().to_arrow()), schema)
        same(sql("select * from t order by id desc nulls last", "parts").select(schema.names).to_pylist(), table.to_pylist())
        same(list(fastavro.reader(open("t.avro", "rb"))), rows)
        """
            + RECENT
            + "same(orc.read_table('t.orc').cast(schema).to_pylist(), table.to_pylist())");
  }

  @Test
  void whatTheOthersWriteEveryEngineReads() {
    python(
        """
        write_deltalake("t", table)
        def maybe(kind): return ["null", kind]
        def logical(base, name, **more): return {"type": base, "logicalType": name, **more}
        def record(name, **fields):
            return {"type": "record", "name": name, "fields": [{"name": n, "type": maybe(t)} for n, t in fields.items()]}
        def array(kind): return {"type": "array", "items": maybe(kind)}
        moment = logical("long", "timestamp-micros")
        avro = record("row", id="long", yes="boolean", i="int", f="float", d="double",
            small=logical("bytes", "decimal", precision=9, scale=2), big=logical("bytes", "decimal", precision=38, scale=10),
            s="string", bin="bytes", day=logical("int", "date"), at=moment, wall=logical("long", "local-timestamp-micros"),
            list=array(array("long")), rec=record("rec", a="string", inner=record("inner", at=moment)),
            dict={"type": "map", "values": maybe(array(record("entry", n=logical("bytes", "decimal", precision=20))))})
        os.mkdir("avro")
        for n, codec in enumerate(["deflate", "bzip2", "xz"]):
            with open(f"avro/{n}.avro", "wb") as file:
                fastavro.writer(file, avro, [rows[n]], codec)
        """
            + RECENT
            + """
            os.mkdir("orc")
            for n, codec in enumerate(["zstd", "snappy", "lz4"]):
                orc.write_table(pa.Table.from_pylist([rows[n]], schema), f"orc/{n}.orc", compression=codec)
            """);
    for (String engine : List.of("duckdb", "datafusion", "polars")) {
      backend = engine;
      assertThat(rows(TABLE)).as(engine).isEqualTo(ROWS);
      assertThat(rows(at("avro", "avro"))).as(engine).isEqualTo(ROWS);
      assertThat(rows(at("orc", "orc"))).as(engine).isEqualTo(RECENT_ROWS);
    }
    assertThat(warnings).isEmpty();
  }

  @Test
  void aTableWithAHistoryIsReadAndContinued() {
    python(
        """
        def part(id, k, **more):
            return pa.table({"k": pa.array([k], pa.string()), "id": [id], "at": [rows[0]["at"]], **more})
        for id, k in enumerate(["a b/%2F+é", None, "x"]):
            write_deltalake("t", part(id, k), partition_by=["k", "at"], mode="append")
        DeltaTable("t").delete("id = 2")
        DeltaTable("t").create_checkpoint()
        write_deltalake("t", part(3, "x", late=[True]), mode="append", schema_mode="merge")
        """);
    String at = ",'at':'2024-03-01T10:30:00.123456Z','late':";
    for (String engine : List.of("polars", "datafusion", "duckdb")) {
      backend = engine;
      assertThat(lines(TABLE, "k", "id", "at", "late"))
          .as(engine)
          .containsExactly(
              "{'k':'a b/%2F+é','id':0" + at + "null}",
              "{'k':null,'id':1" + at + "null}",
              "{'k':'x','id':3" + at + "true}");
    }
    assertThat(idsIn(at("delta", "t", "versionAsOf: 2"))).containsExactly(0L, 1L, 2L);
    copy(
        at("delta", "t", "versionAsOf: 0"),
        mode("overwrite", at("delta", "t", "partitionOverwriteMode: dynamic")),
        "k",
        "id + 10 as id",
        "at",
        "false as late");
    python(
        """
        same(sql("select id, k from t order by id").to_pydict(), {"id": [1, 3, 10], "k": [None, "x", "a b/%2F+é"]})
        same(DeltaTable("t").version(), 5)
        """);
  }

  @Test
  void statisticsSkipNoFileThatHoldsAMatch() {
    copy(json(TYPES, ROWS), TABLE);
    copy(
        json(TYPES, "{'d':NaN,'s':'" + "é".repeat(300) + "'}\n{'d':1,'id':5}"),
        mode("append", TABLE));
    python(
        """
        for name in ["id", "i", "f", "small", "big", "s", "day", "at", "wall"]:
            for row in rows[:2]:
                value = pa.scalar(row[name], schema.field(name).type)
                same((name, DeltaTable("t").to_pyarrow_table(filters=[(name, "=", value)]).num_rows), (name, 1))
        for test in ["at > '2024-03-01T10:30:00.1234Z'", "d > 2", "s > 'éé' and length(s) > 9", "id = 5"]:
            same((test, sql(f"select id from t where {test}").num_rows), (test, 1))
        files = pa.table(DeltaTable("t").get_add_actions(flatten=True)).sort_by("num_records")
        same(files.select(["num_records", "min.id", "max.id", "null_count.id"]).to_pydict(),
             {"num_records": [2, 3], "min.id": [5, -2**63], "max.id": [5, 1], "null_count.id": [1, 1]})
        """);
  }

  @Test
  void twoProcessesAppendAtTheSameTime() {
    copy(ids(0), TABLE);
    CompletableFuture<Void> other =
        CompletableFuture.runAsync(
            () ->
                python(
                    """
                    from deltalake import CommitProperties
                    import time
                    for id in range(100, 110):
                        write_deltalake("t", ids(id), mode="append", commit_properties=CommitProperties(max_commit_retries=100))
                        time.sleep(0.1)
                    """));
    long own = 0;
    // Teckel writes a checkpoint only after a tenth version that is its own.
    while (!other.isDone()
        || (own < 1000 && !Files.exists(folder.resolve("t/_delta_log/_last_checkpoint")))) {
      copy(ids(1000 + own++), mode("append", TABLE));
    }
    other.join();
    assertThat(idsIn(TABLE)).doesNotHaveDuplicates().hasSize((int) own + 11);
    python(
        """
        assert os.path.exists("t/_delta_log/_last_checkpoint")
        """
            + "same(DeltaTable('t').to_pyarrow_table().num_rows, "
            + (own + 11)
            + ")");
  }

  @Test
  void theRulesOfAnotherToolsTableAreKept() {
    python(
        """
        write_deltalake("t", ids(1))
        DeltaTable("t").alter.add_constraint({"positive": "id > 0"})
        write_deltalake("feed", ids(1), configuration={"delta.enableChangeDataFeed": "true"})
        """);
    assertThat(failureOf(() -> copy(ids(-1), mode("append", TABLE))))
        .contains("`checkConstraints`");
    assertThat(idsIn(TABLE)).containsExactly(1L);
    String feed = at("delta", "feed");
    assertThat(failureOf(() -> copy(ids(2), mode("overwrite", feed)))).contains("change data feed");
    copy(ids(2), mode("append", feed));
    python("same(pa.table(DeltaTable('feed').load_cdf(1).read_all())['id'].to_pylist(), [2])");
  }

  @Test
  void deltaRsReadsWhatUpsertsReplacementsAndVacuumsLeave() {
    python("write_deltalake('t', table.slice(0, 2), partition_by=['yes'])");
    copy(
        json(TYPES, ROWS.lines().findFirst().orElseThrow().replace("\"id\":1", "\"id\":2")),
        mode("append", at("delta", "t", "upsertKeys: id")));
    python("DeltaTable('t').optimize.compact()");
    copy(
        json(TYPES + ", more long", "{'id':2,'yes':false,'more':7}"),
        mode("append", at("delta", "t", "upsertKeys: id, mergeSchema: true")));
    copy(
        json("id long, yes boolean", "{'id':5}"),
        mode("overwrite", at("delta", "t", "replaceWhere: id > 2, mergeSchema: true")));
    Workbench.use(
        this,
        bench -> assertThat(bench.vacuum(TABLE, Optional.of(Duration.ZERO), false)).isNotEmpty());
    python(
        """
        same(sql("select id, yes, more from t where id > 1 order by id").to_pylist(),
             [{"id": 2, "yes": False, "more": 7}, {"id": 5, "yes": None, "more": None}])
        found = DeltaTable("t").to_pyarrow_table().sort_by("id").drop_columns("more")
        same(found.slice(0, 2).to_pylist(), table.sort_by("id").slice(0, 2).to_pylist())
        """);
  }

  @Test
  void aCheckpointOutlastsTheUpkeepOfDeltaRsAndNoticesItsChanges() {
    copy(ids(1, 2), TABLE);
    write("note", "text");
    Workbench.use(
        this,
        bench -> {
          Sink sink = bench.sink(mode("overwrite", at("delta", "t", "mergeSchema: true")));
          sink.describe();
          sink.stage(bench.rows(json("id long, wall timestamp_ntz", "{'id':3}\n{'id':4}")));
          CommitRequest request =
              new CommitRequest(
                  Optional.empty(),
                  Map.of(),
                  Optional.of(new Checkpoint(Map.of("a", folder.resolve("note")), Set.of())),
                  Set.of());
          sink.prepare(request);
          sink.commit(request);
          python(
              """
              DeltaTable("t").vacuum(0, dry_run=False, enforce_retention_duration=False, full=True)
              DeltaTable("t").create_checkpoint()
              same(sql("select id from t order by id"), ids(3, 4))
              """);
          assertThat(checkpoint(bench).isCurrent()).isTrue();
          python("DeltaTable('t').delete('id = 3')");
          assertThat(checkpoint(bench).isCurrent()).isFalse();
          assertThat(checkpoint(bench).fetch("a")).hasContent("text");
        });
  }

  private static Checkpoint.Stored checkpoint(Workbench<?> bench) throws IOException {
    Sink sink = bench.sink(mode("append", TABLE));
    sink.describe();
    return sink.checkpoint().orElseThrow();
  }
}
