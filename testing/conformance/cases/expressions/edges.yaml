# Extensions, extremes and the slow paths of casts and functions. Model-written from docs/semantics.md and Spark's documentation.
table:
  columns:
    i: integer
    l: long
    lmin: long
    dbl: double
    f: float
    wide: decimal(38,18)
    tiny: decimal(2,2)
    s: string
    zone: string
    pattern: string
    sep: string
    d: date
    ts: timestamp
    ni: integer
    ns: string
  derived:
    xs: "array(3, 1, ni, 1)"
    rows: "array(named_struct('k', 1, 'K', 2), NULL)"
  rows:
    - ["7", "9223372036854775807", "-9223372036854775808", "2.675", "0.1", "1234.5", "0.25", "a1b22c", "America/New_York", "[0-9]+", "; ", "2024-02-29", "2024-11-03T05:30:00Z", null, null]
expressions:
  - {expr: "time_bucket(INTERVAL 15 MINUTES, ts + INTERVAL 14 MINUTES)", type: timestamp, value: "2024-11-03T05:30:00Z"}
  - {expr: "time_bucket(INTERVAL 7 DAYS, d)", type: date, value: "2024-02-26", why: "weeks start on Monday"}
  - {expr: "time_bucket(INTERVAL 3 MONTHS, ts)", type: timestamp, value: "2024-10-01T00:00:00Z"}
  - {expr: "time_bucket(INTERVAL 1 HOUR, TIMESTAMP '1969-12-31T23:59:00Z')", type: timestamp, value: "1969-12-31T23:00:00Z"}
  - {expr: "time_bucket(i, ts)", error: E-EXPR-001}
  - {expr: "wide * wide", type: "decimal(38,6)", value: 1523990.25, why: "past 38 digits the scale gives way"}
  - {expr: "wide + CAST(99999999999999999999999 AS decimal(38,0)) > 0", type: boolean, value: true}
  - {expr: "CAST(tiny AS string)", type: string, value: "0.25"}
  - {expr: "CAST(-tiny AS string)", type: string, value: "-0.25"}
  - {expr: "CAST(tiny * 4 AS string)", type: string, value: "1.00"}
  - {expr: "round(tiny, 1)", type: "decimal(2,1)", value: 0.3}
  - {expr: "round(wide, -2)", value: 1200}
  - {expr: "round(dbl, 2)", type: double, value: 2.68}
  - {expr: "round(-dbl, 2)", type: double, value: -2.68}
  - {expr: "round(dbl, 400)", type: double, value: 2.675}
  - {expr: "round(dbl * 1e300, 2)", type: double, value: 2.675e+300}
  - {expr: "CAST(round(-dbl / 100, 1) AS string)", type: string, value: "0.0"}
  - {expr: "isnan(round(CAST('NaN' AS double), 1))", type: boolean, value: true}
  - {expr: "round(i, -30)", type: integer, value: 0}
  - {expr: "round(l, -1)", error: E-X-ARITHMETIC}
  - {expr: "CAST(dbl AS decimal(5,2))", type: "decimal(5,2)", value: 2.68}
  - {expr: "CAST(CAST(dbl / 10 AS decimal(38,20)) AS string) LIKE '0.267%'", type: boolean, value: true}
  - {expr: "TRY_CAST(dbl * 1e30 AS long)", type: long, value: null}
  - {expr: "CAST(CAST(dbl * 1e300 AS float) AS string)", type: string, value: "Infinity"}
  - {expr: "CAST('99999999999999999999999' AS decimal(30,2)) > l", type: boolean, value: true}
  - {expr: "lmin % -1", type: long, value: 0}
  - {expr: "lmin - 1", error: E-X-ARITHMETIC}
  - {expr: "pmod(-i, -3)", type: integer, value: -1}
  - {expr: "pmod(-1, l)", type: long, value: 9223372036854775806}
  - {expr: "i <> 7 AND 1 / (i - 7) > 0", type: boolean, value: false, why: "the left side has decided"}
  - {expr: "i = 7 OR CAST(s AS integer) > 0", type: boolean, value: true}
  - {expr: "ni > 0 AND 1 / i > 1", type: boolean, value: false}
  - {expr: "i + i + i + i + i + i + i + i + i + i + i + i + i + i + i + i + i + i + i + i + i + i + i + i + i + i + i + i + i + i", type: integer, value: 210}
  - {expr: "i IN (1, 7.0, 3000000000)", type: boolean, value: true}
  - {expr: "i < 7.5", type: boolean, value: true}
  - {expr: "f = 0.1", type: boolean, value: false, why: "the float widens to a double"}
  - {expr: "'1e30' > l", type: boolean, value: true}
  - {expr: "concat('92233720368547758', '06') < l", type: boolean, value: true}
  - {expr: "ns <=> ni", type: boolean, value: true}
  - {expr: "concat(i, '.0') <=> i", type: boolean, value: true}
  - {expr: "coalesce(ns, '2') + coalesce(ni, '3')", type: double, value: 5.0}
  - {expr: "CAST(concat(' ', i, char(9)) AS long)", type: long, value: 7}
  - {expr: "CAST(concat('+', i) AS byte)", type: byte, value: 7}
  - {expr: "CAST(concat('.', i) AS double)", type: double, value: 0.7}
  - {expr: "CAST(concat(i, '.') AS decimal(3,1))", type: "decimal(3,1)", value: 7.0}
  - {expr: "TRY_CAST(concat(i, 'e2') AS integer)", type: integer, value: null}
  - {expr: "CAST(concat('2024-07-01 12:00:00 ', zone) AS timestamp)", type: timestamp, value: "2024-07-01T16:00:00Z"}
  - {expr: "CAST(concat('2024-07-01T12:00:00.123456789+0530', '') AS timestamp)", type: timestamp, value: "2024-07-01T06:30:00.123456Z"}
  - {expr: "CAST(concat('2024-07-01T12:00:00-05:00', '') AS timestamp_ntz)", type: timestamp_ntz, value: "2024-07-01T12:00:00"}
  - {expr: "TRY_CAST(concat('2024-07-01 12:00:00 ', s) AS timestamp)", type: timestamp, value: null}
  - {expr: "TRY_CAST(concat('epoch', '') AS date)", type: date, value: null}
  - {expr: "CAST(ts AS double)", type: double, value: 1730611800.0}
  - {expr: "CAST(dbl AS timestamp)", type: timestamp, value: "1970-01-01T00:00:02.675Z"}
  - {expr: "to_utc_timestamp(TIMESTAMP '2024-11-03 01:30:00', zone)", type: timestamp, value: "2024-11-03T05:30:00Z", why: "the earlier of two"}
  - {expr: "to_utc_timestamp(TIMESTAMP '2024-03-10 02:30:00', 'America/New_York')", type: timestamp, value: "2024-03-10T07:30:00Z", why: "a time that was skipped"}
  - {expr: "from_utc_timestamp(ts, zone)", type: timestamp, value: "2024-11-03T01:30:00Z"}
  - {expr: "from_utc_timestamp(ts, s)", error: E-TYPE-001}
  - {expr: "from_utc_timestamp(ts, 'Mars/Olympus')", error: E-EXPR-001}
  - {expr: "to_date('Thu, 29 feb 2024', 'EEE, dd MMM yyyy')", type: date, value: "2024-02-29"}
  - {expr: "try_to_date('2024-3-5', 'yyyy-MM-dd')", type: date, value: null}
  - {expr: "try_to_date('2023-366', 'yyyy-DDD')", type: date, value: null}
  - {expr: "to_timestamp('2024-03-05', 'yyyy-MM-dd[ HH:mm]')", type: timestamp, value: "2024-03-05T00:00:00Z"}
  - {expr: "date_format(d, 'YYYY')", error: E-EXPR-001}
  - {expr: "make_date(2023, 2, i + 22)", error: E-TYPE-001}
  - {expr: "date_add(d, l)", error: E-X-ARITHMETIC}
  - {expr: "extract(DAY FROM d - DATE '2024-01-01')", type: integer, value: 59}
  - {expr: "d + (d - DATE '2024-02-28')", type: date, value: "2024-03-01"}
  - {expr: "d + INTERVAL 1 MONTH 2 HOURS", type: timestamp, value: "2024-03-29T02:00:00Z"}
  - {expr: "ts - TIMESTAMP '2024-11-04 06:00:00.5'", value: "INTERVAL '-1 00:30:00.5' DAY TO SECOND"}
  - {expr: "array(INTERVAL 14 MONTHS)", value: ["INTERVAL '1-2' YEAR TO MONTH"]}
  - {expr: "CAST(CAST(INTERVAL 90 MINUTES AS string) AS interval day to second) = INTERVAL 90 MINUTES", type: boolean, value: true}
  - {expr: "CAST(INTERVAL 3 MINUTES / 2 AS long)", type: long, value: 90}
  - {expr: "ts + -INTERVAL 1 DAY", type: timestamp, value: "2024-11-02T05:30:00Z"}
  - {expr: "hour(make_time(1, 2, 3.5) + INTERVAL 2 HOURS)", type: integer, value: 3}
  - {expr: "sequence(DATE '2024-01-31', DATE '2024-04-15', INTERVAL 1 MONTH)", type: "array<date>", value: ["2024-01-31", "2024-02-29", "2024-03-31"]}
  - {expr: "sequence(1, i, -1)", error: E-TYPE-001}
  - {expr: "transform(concat(sequence(l - 1, l - 3), sequence(l, l), sequence(l - 1, l)), n -> n - l)", value: [-1, -2, -3, 0, -1, 0]}
  - {expr: "sequence(9223372036854775806 + i * 0, 9223372036854775807)", type: "array<long>", value: [9223372036854775806, 9223372036854775807]}
  - {expr: "sequence(-9223372036854775807 + i * 0, -9223372036854775807 - 1)", type: "array<long>", value: [-9223372036854775807, -9223372036854775808]}
  - {expr: "size(sequence(1, l))", error: E-X-LIMIT}
  - {expr: "lower('ΟΔΟΣ')", type: string, value: "οδος"}
  - {expr: "substring(s, lmin, l)", type: string, value: "a1b22c"}
  - {expr: "substring(s, l)", type: string, value: ""}
  - {expr: "lpad(s, 8, ns)", type: string, value: null}
  - {expr: "trim(concat(char(9), '', char(10)))", type: string, value: ""}
  - {expr: "split_part(s, '1', 0)", error: E-TYPE-001}
  - {expr: "regexp_replace(s, pattern, concat('<$0', '\\$>'))", type: string, value: "a<1$>b<22$>c"}
  - {expr: "regexp_replace(s, '[a-z]', '_', 3)", type: string, value: "a1_22_"}
  - {expr: "regexp_replace(s, 'a', '$1')", error: E-EXPR-001}
  - {expr: "split(s, pattern, 2)", type: "array<string>", value: ["a", "b22c"]}
  - {expr: "s RLIKE concat(pattern, '(')", error: E-TYPE-001}
  - {expr: "s RLIKE 'a(?=1)'", error: E-X-SYNTAX, why: "look-ahead is not in the common part"}
  - {expr: "s LIKE concat('a', '%')", type: boolean, value: true}
  - {expr: "concat_ws(sep, s, ns, i, array('x', ns))", type: string, value: "a1b22c; 7; x"}
  - {expr: "concat_ws(ns, s)", type: string, value: null}
  - {expr: "array_join(xs, sep)", type: string, value: "3; 1; 1"}
  - {expr: "sha2('', 224)", type: string, value: "d14a028c2a3a2bc9476102bb288234c415a2b01f828ea62ac5b3e42f"}
  - {expr: "sha2(ns, 384)", type: string, value: null}
  - {expr: "CAST(unbase64('YQ') AS string)", type: string, value: "a"}
  - {expr: "CAST(X'FF' AS string)", error: E-TYPE-001}
  - {expr: "concat(xs, array(l))", type: "array<long>", value: [3, 1, null, 1, 9223372036854775807]}
  - {expr: "sort_array(xs)", type: "array<integer>", value: [null, 1, 1, 3]}
  - {expr: "array_contains(xs, 1.5)", type: boolean, value: null}
  - {expr: "slice(xs, -9, 2)", type: "array<integer>", value: []}
  - {expr: "slice(xs, 0, 2)", error: E-TYPE-001}
  - {expr: "xs[l]", type: integer, value: null}
  - {expr: "rows.K", type: "array<integer>", value: [2, null]}
  - {expr: "rows", value: [{"k": 1, "K": 2}, null]}
  - {expr: "CAST(rows AS string)", type: string, value: "[{1, 2}, null]"}
  - {expr: "CAST(map(s, ni) AS string)", type: string, value: "{a1b22c -> null}"}
  - {expr: "array_distinct(array(rows[0], rows[0], rows[1]))", value: [{"k": 1, "K": 2}, null]}
  - {expr: "map(l, s)[i]", type: string, value: null}
  - {expr: "map(i, 1, 7, 2)", error: E-TYPE-001}
  - {expr: "map(ns, 1)", error: E-TYPE-001}
  - {expr: "transform_keys(map('a', 1, 'b', 2), (k, v) -> s)", error: E-TYPE-001}
  - {expr: "aggregate(array(1.5, dbl), 0, (acc, x) -> acc + x)", type: double, value: 4.175}
  - {expr: "aggregate(array(tiny, tiny), 0, (acc, x) -> acc + x)", value: 0.5}
  - {expr: "aggregate(xs, array(), (acc, x) -> concat(array(x), acc))", type: "array<integer>", value: [1, null, 1, 3]}
  - {expr: "aggregate(array(1, 2), named_struct('n', 0, 't', 0), (a, x) -> named_struct('n', a.n + 1, 't', a.t + x), a -> a.t / a.n)", type: double, value: 1.5}
  - {expr: "transform(array(1, 2), x -> aggregate(array(10, 20), x, (a, y) -> a + y * x))", type: "array<integer>", value: [31, 62]}
  - {expr: "get_json_object('{\"a\": [{\"b\": 1}, {}, {\"b\": \"x\"}]}', '$.a[*].b')", type: string, value: '[1,"x"]'}
  - {expr: "get_json_object('[5]', '$[''0'']')", type: string, value: null}
  - {expr: "from_json('{\"a\": \"x\", \"b\": 2}', 'map<string, string>')", type: "map<string,string>", value: {"a": "x", "b": "2"}}
  - {expr: "from_json('{\"a\": 1}', schema_of_json('{\"a\": 5}'))", type: "struct<a:long>", value: {"a": 1}}
  - {expr: "schema_of_json(concat('[1, ', dbl, ']'))", type: string, value: "ARRAY<DOUBLE>"}
  - {expr: "to_json(named_struct('a', named_struct('b', ns), 'm', map('k', ni)))", type: string, value: '{"a":{},"m":{"k":null}}'}
  - {expr: "parse_json('{\"a\": [1, null]}')", value: {"a": [1, null]}}
  - {expr: "CAST(CAST(i AS variant) AS double)", type: double, value: 7.0}
  - {expr: "sum(sum(i))", error: E-AGG-001}
  - {expr: "row_number()", error: E-EXPR-001}
  - {expr: "upper(s) OVER ()", error: E-EXPR-001}
