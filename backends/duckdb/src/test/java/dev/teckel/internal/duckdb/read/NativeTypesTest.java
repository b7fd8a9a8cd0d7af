package dev.teckel.internal.duckdb.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.model.type.DataType;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NativeTypesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      255::UTINYINT | short | 255
      18446744073709551615::UBIGINT | decimal(20,0) | 18446744073709551615
      5::HUGEINT | long | 5
      5::BIGNUM | decimal(38,0) | 5
      'b''c)'::ENUM('a', 'b''c)') | string | b'c)
      '0f8fad5b-d9cb-469f-a165-70867728950e'::UUID | string | 0f8fad5b-d9cb-469f-a165-70867728950e
      '[1]'::JSON | variant | [1]
      {a: 'x'}::VARIANT | variant | {"a":"x"}
      NULL::VARIANT | variant | null
      '2024-03-01 10:00:00.123456'::TIMESTAMP_NS | timestamp_ntz | 2024-03-01 10:00:00.123456
      '2024-03-01 10:00:00+02'::TIMESTAMPTZ_NS | timestamp | 2024-03-01 08:00:00+00
      '10:00:00+02'::TIMETZ | time | 08:00:00
      '10:00:00'::TIME_NS | time | 10:00:00
      INTERVAL '-14 months 2 days 25:00:01.5' | interval | {'months': -14, 'micros': 262801500000}
      [NULL::INTERVAL] | array<interval> | [NULL]
      [] | array<null> | []
      [[1::UINTEGER]]::UINTEGER[1][] | array<array<long>> | [[1]]
      MAP {1::UTINYINT: [2::UTINYINT]} | map<short,array<short>> | {1=[2]}
      {"a b": 1.5, "q""(": {"select": 1::UTINYINT}} | struct<a b:decimal(2,1),q"(:struct<select:short>> | {'a b': 1.5, 'q"(': {'select': 1}}
      row(1, 'x') | struct<col1:integer,col2:string> | {'col1': 1, 'col2': x}
      struct_pack() | struct<> | {'#': NULL}
      union_value(k := 1) | string | 1
      """)
  void aValueTakesThePhysicalFormOfOurType(String value, String type, String text)
      throws SQLException {
    String nativeType = Folder.types("SELECT " + value).get(0);
    DataType ours = NativeTypes.typeOf(nativeType).orElseThrow();
    String conformed =
        "SELECT " + NativeTypes.conform("v", nativeType) + " FROM (SELECT " + value + " AS v)";
    assertThat(ours).hasToString(type);
    assertThat(Folder.types(conformed))
        .isEqualTo(Folder.types("SELECT " + DuckDbConversions.nullOf(ours)));
    assertThat(Folder.query(conformed)).hasToString("[[" + text + "]]");
  }

  @Test
  void whatIsAlreadyPhysicalIsLeftBare() {
    assertThat(
            NativeTypes.conform(
                "v", "STRUCT(a DECIMAL(4,2)[], \"b c\" MAP(VARCHAR, TIMESTAMP WITH TIME ZONE))"))
        .isEqualTo("v");
  }

  @Test
  void unknownAndMalformedTypesHaveNoneOfOurs() {
    assertThat(List.of("INET", "STRUCT(a INET)", "STRUCT(a ", ""))
        .allSatisfy(type -> assertThat(NativeTypes.typeOf(type)).isEmpty());
  }
}
