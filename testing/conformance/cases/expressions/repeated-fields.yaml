# Model-written. Date patterns that give one field twice, by the rule of Java's DateTimeFormatter, or a letter in the wrong case.
table:
  columns: {iso: string, european: string, stamp: string, quarter: string}
  rows: [["2024-03-05", "05/03/2024", "2024-03-05 14:07:09", "2024-Q3"]]
expressions:
  - {expr: "to_date(iso, '[yyyy-MM-dd][dd/MM/yyyy]')", type: date, value: "2024-03-05", why: "the section that is there counts"}
  - {expr: "to_date(european, '[yyyy-MM-dd][dd/MM/yyyy]')", type: date, value: "2024-03-05"}
  - {expr: "to_date(iso, '[yyyy-MM-dd][yyyy.DDD]')", type: date, value: "2024-03-05"}
  - {expr: "to_date('2024.065', '[yyyy-MM-dd][yyyy.DDD]')", type: date, value: "2024-03-05"}
  - {expr: "to_date(iso, '[yyyy-MM-dd][d MMM yy]')", type: date, value: "2024-03-05"}
  - {expr: "to_timestamp(stamp, 'yyyy-MM-dd [HH:mm:ss][h:mm a]')", type: timestamp, value: "2024-03-05T14:07:09Z"}
  - {expr: "to_timestamp(iso || ' 2:07 PM', 'yyyy-MM-dd [HH:mm:ss][h:mm a]')", type: timestamp, value: "2024-03-05T14:07:00Z"}
  - {expr: "to_timestamp(stamp || '.25', 'yyyy-MM-dd HH:mm:ss[.SSS][,SSS]')", type: timestamp, value: "2024-03-05T14:07:09.25Z"}
  - {expr: "to_timestamp(stamp || '+02:00', 'yyyy-MM-dd HH:mm:ss[XXX][ XX]')", type: timestamp, value: "2024-03-05T12:07:09Z"}
  - {expr: "to_timestamp(stamp || ' Europe/Paris', 'yyyy-MM-dd HH:mm:ss[XXX][ VV]')", type: timestamp, value: "2024-03-05T13:07:09Z"}
  - {expr: "to_timestamp(stamp, 'yyyy-MM-dd HH:mm:ss[XXX][ VV]')", type: timestamp, value: "2024-03-05T14:07:09Z"}
  - {expr: "to_timestamp(stamp, 'yyyy-MM-dd HH:MM:ss')", error: E-EXPR-001}
  - {expr: "to_date(european, 'DD/MM/yyyy')", error: E-EXPR-001}
  - {expr: "try_to_date(iso || ' 066', 'yyyy-MM-dd DDD')", type: date, value: null}
  - {expr: "try_to_date(iso || ' 065', 'yyyy-MM-dd DDD')", type: date, value: "2024-03-05"}
  - {expr: "try_to_timestamp(iso || ' 02:07 PM', 'yyyy-MM-dd HH:mm a')", type: timestamp, value: null, why: "hour 2 of 24 is not after noon"}
  - {expr: "try_to_timestamp(stamp || ' PM', 'yyyy-MM-dd HH:mm:ss a')", type: timestamp, value: "2024-03-05T14:07:09Z"}
  - {expr: "to_date(quarter, 'yyyy-QQQ')", type: date, value: "2024-07-01", why: "a quarter alone gives its first day"}
  - {expr: "try_to_date(iso || ' Q2', 'yyyy-MM-dd QQQ')", type: date, value: null}
  - {expr: "date_format(to_date(iso), 'G GGGG')", type: string, value: "AD Anno Domini"}
  - {expr: "to_date(iso, 'yyyy-mm-dd')", error: E-EXPR-001, why: "read as minutes, every date would be in January"}
  - {expr: "try_to_date(european, 'dd/mm/yyyy')", error: E-EXPR-001}
  - {expr: "date_format(to_date(iso), 'yyyymmdd')", error: E-EXPR-001}
  - {expr: "date_format(to_date(iso), 'yyyy-MM-DD')", error: E-EXPR-001, why: "it would give 2024-03-65"}
  - {expr: "date_format(to_timestamp(stamp), 'HH:MM')", error: E-EXPR-001, why: "it would give 14:03"}
  - {expr: "date_format(to_timestamp(stamp), 'd HH:mm yyyy')", type: string, value: "5 14:07 2024"}
  - {expr: "date_format(to_timestamp(stamp), 'yyyyMMddHHmm DDD')", type: string, value: "202403051407 065"}
  - {expr: "date_format(to_timestamp(stamp), 'HH:mm:SS')", error: E-EXPR-001, why: "it would give 14:07:00"}
  - {expr: "date_format(to_timestamp(stamp), 'yyyyMMddHHMMss')", error: E-EXPR-001}
  - {expr: "to_date('05 03 2024', 'dd mm yyyy')", error: E-EXPR-001}
  - {expr: "to_date(european, '[yyyy-MM-dd][dd/mm/yyyy]')", error: E-EXPR-001}
  - {expr: "date_format(to_timestamp(stamp), 'HH:00 MM/dd mm:ss')", type: string, value: "14:00 03/05 07:09"}
