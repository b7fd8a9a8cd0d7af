package dev.teckel.internal.s3;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.spi.ColumnBounds;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChunkStatisticsTest {
  @ParameterizedTest
  @CsvSource({
    "parquet-cpp version 1.5.1-SNAPSHOT, false",
    "parquet-cpp-arrow version 5.0.0, false",
    "Arrow2 - Native Rust implementation of Arrow, false",
    "parquet-cpp-arrow version 6.0.0, true",
    "parquet-cpp-arrow version 15.0.2, true"
  })
  void anOldArrowsCountOfNullsIsNotBelieved(String writer, boolean believed) {
    ColumnMetaData strings =
        new ColumnMetaData()
            .setPath_in_schema(List.of("s"))
            .setStatistics(new Statistics().setNull_count(0));
    RowGroup group = new RowGroup(List.of(new ColumnChunk().setMeta_data(strings)), 0, 2);
    List<SchemaElement> schema =
        List.of(
            new SchemaElement("rows").setNum_children(1),
            new SchemaElement("s").setType(Type.BYTE_ARRAY));
    FileMetaData footer = new FileMetaData(1, schema, 2, List.of(group)).setCreated_by(writer);
    assertThat(ChunkStatistics.of(footer, group, "s").equals(ColumnBounds.UNKNOWN))
        .isNotEqualTo(believed);
  }
}
