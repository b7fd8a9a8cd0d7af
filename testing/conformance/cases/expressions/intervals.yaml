# Model-written. Intervals and date arithmetic. Checked against Spark 4.1.2 (ANSI mode, UTC), through an equivalent expression where docs/semantics.md or the specification differs; error codes and type names follow those two.
table:
  columns:
    d: date
    leap: date
    ts: timestamp
    earlier: timestamp
    ntz: timestamp_ntz
    n: integer
    ni: integer
  rows:
    - - "2024-01-31"  # d
      - "2024-02-29"  # leap
      - "2024-03-31T22:30:00Z"  # ts
      - "2024-03-29T20:15:30Z"  # earlier
      - "2024-03-10T01:30:00"  # ntz
      - "3"  # n
      - null  # ni
expressions:
  - {expr: "d + INTERVAL 1 DAY", type: date, value: "2024-02-01"}
  - {expr: "d + INTERVAL 1 MONTH", type: date, value: "2024-02-29"}
  - {expr: "leap - INTERVAL 1 YEAR", type: date, value: "2023-02-28"}
  - {expr: "d + INTERVAL -31 DAYS", type: date, value: "2023-12-31"}
  - {expr: "d + INTERVAL 36 HOURS", type: timestamp, value: "2024-02-01T12:00:00Z", why: "a unit below a day gives a timestamp"}
  - {expr: "d + INTERVAL 1 MONTH + INTERVAL 1 MONTH", type: date, value: "2024-03-29"}
  - {expr: "d + (INTERVAL 1 MONTH + INTERVAL 1 MONTH)", type: date, value: "2024-03-31"}
  - {expr: "d + n", type: date, value: "2024-02-03"}
  - {expr: "ts - INTERVAL 1 MONTH", type: timestamp, value: "2024-02-29T22:30:00Z"}
  - {expr: "ts + INTERVAL 1 DAY 2 HOURS 3 MINUTES 4 SECONDS", type: timestamp, value: "2024-04-02T00:33:04Z"}
  - {expr: "ts + INTERVAL 1.5 SECONDS", type: timestamp, value: "2024-03-31T22:30:01.500000Z"}
  - {expr: "ntz + INTERVAL 1 HOUR", type: timestamp_ntz, value: "2024-03-10T02:30:00"}
  - {expr: "ts + INTERVAL 20 MINUTES * n", type: timestamp, value: "2024-03-31T23:30:00Z"}
  - {expr: "d + n * INTERVAL 1 MONTH", type: date, value: "2024-04-30"}
  - {expr: "ts + INTERVAL 1 HOUR * ni", type: timestamp, value: null}
  - {expr: "typeof(ts - earlier)", type: string, value: "interval day to second"}
  - {expr: "ts + (ts - earlier)", type: timestamp, value: "2024-04-03T00:44:30Z"}
  - {expr: "ts - earlier > INTERVAL 2 DAYS", type: boolean, value: true}
  - {expr: "extract(HOUR FROM ts - earlier)", type: integer, value: 2}
  - {expr: "extract(MINUTE FROM earlier - ts)", type: integer, value: -14}
  - {expr: "extract(MONTH FROM make_ym_interval(1, n * 5))", type: integer, value: 3}
  - {expr: "INTERVAL 24 HOURS = INTERVAL 1 DAY", type: boolean, value: true}
  - {expr: "d + make_ym_interval(1, 1)", type: date, value: "2025-02-28"}
  - {expr: "ts + make_dt_interval(1, n, 30, 1.25)", type: timestamp, value: "2024-04-02T02:00:01.250000Z"}
  - {expr: "ts + make_dt_interval(0, -n)", type: timestamp, value: "2024-03-31T19:30:00Z"}
  - {expr: "ts + make_interval(1, 1, 1, 1, 1, 1, 1)", type: timestamp, value: "2025-05-08T23:31:01Z"}
  - {expr: "d + make_interval(0, 1, 0, n)", type: date, value: "2024-03-03"}
  - {expr: "ts + make_interval()", type: timestamp, value: "2024-03-31T22:30:00Z"}
  - {expr: "ts + make_interval(days => n)", type: timestamp, value: "2024-04-03T22:30:00Z"}
