package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Both directions against PyIceberg, in the Python of FORMATS_PYTHON. */
class PyIcebergIT extends IcebergFixture {
  private static final String TABLE = table();

  private void python(String script) {
    OtherPython.run(
        folder,
        """
        from pyiceberg.catalog.sql import SqlCatalog
        from pyiceberg.transforms import BucketTransform, DayTransform
        from pyiceberg.types import LongType, StringType
        catalog = SqlCatalog("default", uri="sqlite:///catalog.db", warehouse=f"file://{os.getcwd()}/lake")
        def read(name="n.t", *filter):
            found = catalog.load_table(name).scan(*filter).to_arrow().to_pylist(maps_as_pydicts="strict")
            return sorted(found, key=lambda row: -(row["id"] or -2**64))
        """
            + script);
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "datafusion", "polars"})
  void eachReadsWhatTheOtherWrites(String engine) {
    backend = engine;
    copy(json(TYPES, ROWS), table("partitionBy: 'month(day), s'"));
    copy(
        json("id long, t time", "{'id':1,'t':'10:30:00.000001'}"), TABLE.replace("n.t", "n.times"));
    python(
        """
        same(read(), rows)
        for test in ["id = 1", "small > 5.00", "big > 0.0000000000", "s >= 'é'", "at > '2024-01-01T00:00:00+00:00'", "day > '2024-01-01'", "yes = true", "d > 0"]:
            same(read("n.t", test), rows[:1])
        same(str(read("n.times")[0]["t"]), "10:30:00.000001")
        theirs = catalog.create_table("n.theirs", schema)
        theirs.append(table)

        import uuid
        kinds = pa.table({"id": pa.array([1, 2, 3], pa.int32()), "old": ["a", "b", "c"], "gone": [7, 8, 9],
            "at": pa.array([datetime(2024, 1, day) for day in (1, 1, 2)], pa.timestamp("us")),
            "rec": [{"x": 1, "y": 2}] * 3, "list": [[{"p": 1}]] * 3})
        kinds = kinds.cast(kinds.schema.set(0, pa.field("id", pa.int32(), nullable=False)))
        changed = catalog.create_table("n.changed", kinds.schema)
        changed.update_spec().add_field("at", DayTransform()).add_field("id", BucketTransform(1)).commit()
        changed.append(kinds)
        changed.delete("id = 2")
        changed.update_schema().rename_column("old", "new").delete_column("gone").delete_column("rec.x").update_column("id", LongType()).commit()
        changed.update_schema().add_column("gone", StringType()).rename_column("rec.y", "x").rename_column("list.element.p", "q").commit()
        uuids = pa.table({"u": pa.array([uuid.UUID(int=255).bytes], pa.uuid()), "f": pa.array([b"ab"], pa.binary(2))})
        catalog.create_table("n.uuids", uuids.schema).append(uuids)
        """);
    assertThat(rows(TABLE.replace("n.t", "n.theirs"))).isEqualTo(ROWS);
    assertThat(lines(TABLE.replace("n.t", "n.uuids")))
        .containsExactly("{'u':'00000000-0000-0000-0000-0000000000ff','f':'YWI='}");
    String changed = TABLE.replace("n.t", "n.changed");
    assertThat(lines(changed, "id", "new", "gone", "rec", "list"))
        .containsExactlyInAnyOrder(
            "{'id':1,'new':'a','gone':null,'rec':{'x':2},'list':[{'q':1}]}",
            "{'id':3,'new':'c','gone':null,'rec':{'x':2},'list':[{'q':1}]}");
    copy(
        changed,
        mode("append", table("upsertKeys: id").replace("n.t", "n.changed")),
        "id * 3 as id",
        "new",
        "at",
        "rec",
        "list",
        "'z' as gone");
    python(
        """
        same([(row["id"], row["new"], row["gone"], row["rec"]) for row in read("n.changed")],
            [(9, "c", "z", {"x": 2}), (3, "a", "z", {"x": 2}), (1, "a", None, {"x": 2})])
        same([row["id"] for row in read("n.changed", "at >= '2024-01-02T00:00:00'")], [9])
        catalog.load_table("n.t").append(table.slice(0, 1))
        """);
    assertThat(rows(TABLE).lines()).hasSize(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"datafusion", "polars"})
  void anEngineReadsAFileWithoutItsDeletedRows(String engine) throws IOException {
    backend = engine;
    copy(json(TYPES, ROWS), TABLE);
    deletePositions(loaded().newScan().planFiles().iterator().next().file(), 2);
    assertThat(rows(TABLE).lines()).containsExactlyElementsOf(ROWS.lines().limit(2).toList());
  }
}
