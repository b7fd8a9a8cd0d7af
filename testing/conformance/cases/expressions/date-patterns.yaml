# Model-written. Parsing and formatting dates. Checked against Spark 4.1.2 (ANSI mode, UTC), through an equivalent expression where docs/semantics.md or the specification differs; error codes and type names follow those two.
table:
  columns:
    ts: timestamp
    evening: timestamp_ntz
    d: date
    iso: string
    european: string
    stamp: string
    word: string
    ns: string
  rows:
    - - "2024-03-05T00:07:09.045678Z"  # ts
      - "2024-11-24T18:30:00"  # evening
      - "2024-09-01"  # d
      - "2024-02-29"  # iso
      - "05/03/2024"  # european
      - "2024-03-05 14:07:09"  # stamp
      - "soon"  # word
      - null  # ns
expressions:
  - {expr: "to_date(european, 'dd/MM/yyyy')", type: date, value: "2024-03-05"}
  - {expr: "to_date('20240305', 'yyyyMMdd')", type: date, value: "2024-03-05"}
  - {expr: "to_date('5.3.2024', 'd.M.yyyy')", type: date, value: "2024-03-05"}
  - {expr: "to_date('05-MAR-24', 'dd-MMM-yy')", type: date, value: "2024-03-05"}
  - {expr: "to_date('05/03/75', 'dd/MM/yy')", type: date, value: "2075-03-05", why: "two-digit years are 2000 to 2099"}
  - {expr: "to_date('March 5, 2024', 'MMMM d, yyyy')", type: date, value: "2024-03-05"}
  - {expr: "to_date('2024-03', 'yyyy-MM')", type: date, value: "2024-03-01"}
  - {expr: "to_date(ts)", type: date, value: "2024-03-05"}
  - {expr: "to_date(ns, 'yyyy-MM-dd')", type: date, value: null}
  - {expr: "to_timestamp(stamp, 'yyyy-MM-dd HH:mm:ss')", type: timestamp, value: "2024-03-05T14:07:09Z"}
  - {expr: "to_timestamp('2024-03-05 12:15 AM', 'yyyy-MM-dd hh:mm a')", type: timestamp, value: "2024-03-05T00:15:00Z"}
  - {expr: "to_timestamp('2024-03-05 14:07:09.120', 'yyyy-MM-dd HH:mm:ss.SSS')", type: timestamp, value: "2024-03-05T14:07:09.120000Z"}
  - {expr: "to_timestamp('2024-03-05T01:00:00+02:00', 'yyyy-MM-dd''T''HH:mm:ssXXX')", type: timestamp, value: "2024-03-04T23:00:00Z"}
  - {expr: "to_timestamp('05/Mar/2024:23:00:00 -0700', 'dd/MMM/yyyy:HH:mm:ss Z')", type: timestamp, value: "2024-03-06T06:00:00Z"}
  - {expr: "to_timestamp(stamp)", type: timestamp, value: "2024-03-05T14:07:09Z"}
  - {expr: "to_timestamp_ntz(stamp, 'yyyy-MM-dd HH:mm:ss')", type: timestamp_ntz, value: "2024-03-05T14:07:09"}
  - {expr: "try_to_date(european, 'dd/MM/yyyy')", type: date, value: "2024-03-05"}
  - {expr: "try_to_date('31/04/2024', 'dd/MM/yyyy')", type: date, value: null}
  - {expr: "try_to_date(word)", type: date, value: null}
  - {expr: "try_to_timestamp(stamp)", type: timestamp, value: "2024-03-05T14:07:09Z"}
  - {expr: "try_to_timestamp(european, 'yyyy-MM-dd')", type: timestamp, value: null}
  - {expr: "date_format(evening, 'yyyy-MM-dd HH:mm:ss')", type: string, value: "2024-11-24 18:30:00"}
  - {expr: "date_format(ts, 'd/M/yy H:m:s')", type: string, value: "5/3/24 0:7:9"}
  - {expr: "date_format(ts, 'hh:mm a')", type: string, value: "12:07 AM"}
  - {expr: "date_format(ts, 'ss.SSS')", type: string, value: "09.045"}
  - {expr: "date_format(d, 'EEE, dd MMM yyyy')", type: string, value: "Sun, 01 Sep 2024"}
  - {expr: "date_format(d, 'EEEE MMMM')", type: string, value: "Sunday September"}
  - {expr: "date_format(ts, 'yyyy-DDD')", type: string, value: "2024-065"}
  - {expr: "date_format(d, 'yyyy-''Q''Q')", type: string, value: "2024-Q3"}
  - {expr: "date_format(ts, 'yyyy-MM-dd''T''HH:mm:ssXXX')", type: string, value: "2024-03-05T00:07:09Z"}
  - {expr: "date_format(d, 'dd% ''day'' yyyy年')", type: string, value: "01% day 2024年"}
  - {expr: "date_format(iso, 'MMM yyyy')", type: string, value: "Feb 2024"}
  - {expr: "date_format(d, format => 'yyyyMM')", type: string, value: "202409"}
  - {expr: "to_date('2023-02-29', 'yyyy-MM-dd')", error: E-TYPE-001}
  - {expr: "to_timestamp(european, 'yyyy-MM-dd HH:mm')", error: E-TYPE-001}
