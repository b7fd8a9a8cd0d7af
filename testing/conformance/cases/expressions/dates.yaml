# Model-written. Date and time functions. Checked against Spark 4.1.2 (ANSI mode, UTC), through an equivalent expression where docs/semantics.md or the specification differs; error codes and type names follow those two.
table:
  columns:
    d: date
    leap: date
    sunday: date
    ts: timestamp
    pre_epoch: timestamp
    ntz: timestamp_ntz
    iso: string
    n: integer
    l: long
    nd: date
  rows:
    - - "2024-01-31"  # d
      - "2024-02-29"  # leap
      - "2023-01-01"  # sunday
      - "2024-08-15T17:05:09.987654Z"  # ts
      - "1969-12-31T23:59:58.5Z"  # pre_epoch
      - "2024-03-10T02:30:00"  # ntz
      - "2024-12-30"  # iso
      - "30"  # n
      - "30"  # l
      - null  # nd
expressions:
  - {expr: "year(d)", type: integer, value: 2024}
  - {expr: "month(ts)", type: integer, value: 8}
  - {expr: "day(leap)", type: integer, value: 29}
  - {expr: "hour(ts)", type: integer, value: 17}
  - {expr: "minute(ntz)", type: integer, value: 30}
  - {expr: "second(pre_epoch)", type: integer, value: 58, why: "whole seconds, not rounded"}
  - {expr: "hour(d)", type: integer, value: 0}
  - {expr: "year(nd)", type: integer, value: null}
  - {expr: "quarter(ts)", type: integer, value: 3}
  - {expr: "dayofweek(sunday)", type: integer, value: 1, why: "Sunday is 1"}
  - {expr: "dayofyear(DATE '2024-12-31')", type: integer, value: 366}
  - {expr: "weekofyear(sunday)", type: integer, value: 52, why: "ISO weeks"}
  - {expr: "weekofyear(iso)", type: integer, value: 1}
  - {expr: "extract(YEAR FROM pre_epoch)", type: integer, value: 1969}
  - {expr: "extract(month FROM leap)", type: integer, value: 2}
  - {expr: "extract(HOUR FROM ntz)", type: integer, value: 2}
  - {expr: "extract(MINUTE FROM ts)", type: integer, value: 5}
  - {expr: "extract(SECOND FROM ts)", type: integer, value: 9}
  - {expr: "extract(DAYOFWEEK FROM sunday)", type: integer, value: 1}
  - {expr: "extract(DAYOFYEAR FROM leap)", type: integer, value: 60}
  - {expr: "extract(QUARTER FROM d)", type: integer, value: 1}
  - {expr: "extract(WEEK FROM sunday)", type: integer, value: 52}
  - {expr: "date_add(d, n)", type: date, value: "2024-03-01"}
  - {expr: "date_add(leap, -366)", type: date, value: "2023-02-28"}
  - {expr: "date_add(ts, 1)", type: date, value: "2024-08-16"}
  - {expr: "date_add(d, l)", type: date, value: "2024-03-01", why: "a long, as read from a file, serves as a count"}
  - {expr: "date_sub(sunday, 1)", type: date, value: "2022-12-31"}
  - {expr: "date_diff(sunday, d)", type: integer, value: -395}
  - {expr: "datediff(ts, TIMESTAMP '2024-08-14T23:59:59Z')", type: integer, value: 1, why: "calendar days, not elapsed time"}
  - {expr: "datediff(iso, nd)", type: integer, value: null}
  - {expr: "add_months(d, 1)", type: date, value: "2024-02-29"}
  - {expr: "add_months(leap, 12)", type: date, value: "2025-02-28"}
  - {expr: "add_months(leap, 1)", type: date, value: "2024-03-29", why: "the end of a month does not stick"}
  - {expr: "add_months(d, -14)", type: date, value: "2022-11-30"}
  - {expr: "months_between(leap, d)", type: double, value: 1.0, why: "two month ends are whole months apart"}
  - {expr: "months_between(sunday, leap)", type: double, value: -13.90322581}
  - {expr: "months_between(ts, d)", type: double, value: 6.5068358}
  - {expr: "months_between(ts, DATE '2024-05-15')", type: double, value: 3.0, why: "on the same day of the month, the time is ignored"}
  - {expr: "last_day(date_add(d, 1))", type: date, value: "2024-02-29"}
  - {expr: "last_day(DATE '2100-02-10')", type: date, value: "2100-02-28"}
  - {expr: "next_day(sunday, 'Sunday')", type: date, value: "2023-01-08", why: "always a later day"}
  - {expr: "next_day(d, 'fri')", type: date, value: "2024-02-02"}
  - {expr: "date_trunc('QUARTER', ts)", type: timestamp, value: "2024-07-01T00:00:00Z"}
  - {expr: "date_trunc('month', leap)", type: timestamp, value: "2024-02-01T00:00:00Z"}
  - {expr: "date_trunc('week', sunday)", type: timestamp, value: "2022-12-26T00:00:00Z", why: "weeks start on Monday"}
  - {expr: "date_trunc('day', pre_epoch)", type: timestamp, value: "1969-12-31T00:00:00Z"}
  - {expr: "date_trunc('minute', ts)", type: timestamp, value: "2024-08-15T17:05:00Z"}
  - {expr: "make_date(2024, 2, n - 1)", type: date, value: "2024-02-29"}
  - {expr: "CAST(make_time(7, n, 5) AS string)", type: string, value: "07:30:05"}
  - {expr: "unix_timestamp(ts)", type: long, value: 1723741509}
  - {expr: "unix_timestamp('15/08/2024 17:05', 'dd/MM/yyyy HH:mm')", type: long, value: 1723741500}
  - {expr: "from_unixtime(l * 86400)", type: string, value: "1970-01-31 00:00:00"}
  - {expr: "from_unixtime(-n, 'yyyy/MM/dd HH:mm:ss')", type: string, value: "1969/12/31 23:59:30"}
  - {expr: "from_utc_timestamp(ts, 'America/New_York')", type: timestamp, value: "2024-08-15T13:05:09.987654Z"}
  - {expr: "from_utc_timestamp(d, 'Asia/Kolkata')", type: timestamp, value: "2024-01-31T05:30:00Z"}
  - {expr: "from_utc_timestamp(ts, '+09:00')", type: timestamp, value: "2024-08-16T02:05:09.987654Z"}
  - {expr: "to_utc_timestamp(ts, 'Europe/Berlin')", type: timestamp, value: "2024-08-15T15:05:09.987654Z"}
  - {expr: "greatest(d, leap, nd)", type: date, value: "2024-02-29"}
  - {expr: "current_date() = CAST(current_timestamp() AS date)", type: boolean, value: true}
  - {expr: "typeof(current_timestamp_ntz())", type: string, value: "timestamp_ntz"}
  - {expr: "CAST(current_timestamp_ntz() AS timestamp) = current_timestamp()", type: boolean, value: true}
  - {expr: "typeof(current_time())", type: string, value: "time"}
