# Model-written. NULL logic and the conditional functions. Checked against Spark 4.1.2 (ANSI mode, UTC), through an equivalent expression where docs/semantics.md or the specification differs; error codes and type names follow those two.
table:
  columns:
    i: integer
    zero: integer
    s: string
    blank: string
    is_on: boolean
    is_off: boolean
    ni: integer
    nx: double
    ns: string
    nb: boolean
    nd: date
  rows:
    - - "4"  # i
      - "0"  # zero
      - "abc"  # s
      - ""  # blank
      - "true"  # is_on
      - "false"  # is_off
      - null  # ni
      - null  # nx
      - null  # ns
      - null  # nb
      - null  # nd
expressions:
  - {expr: "ni * 0", type: integer, value: null}
  - {expr: "ni / zero", type: double, value: null, why: "NULL, not a division by zero"}
  - {expr: "i + NULL", type: integer, value: null}
  - {expr: "ni = ni", type: boolean, value: null}
  - {expr: "i = NULL", type: boolean, value: null}
  - {expr: "ni <=> ni", type: boolean, value: true}
  - {expr: "ni <=> i", type: boolean, value: false}
  - {expr: "NOT ns <=> NULL", type: boolean, value: false}
  - {expr: "nb AND is_on", type: boolean, value: null}
  - {expr: "nb AND is_off", type: boolean, value: false}
  - {expr: "nb OR is_on", type: boolean, value: true}
  - {expr: "is_off OR nb", type: boolean, value: null}
  - {expr: "nb OR NOT nb", type: boolean, value: null}
  - {expr: "blank IS NULL", type: boolean, value: false}
  - {expr: "i + ni IS NOT NULL", type: boolean, value: false}
  - {expr: "ni IN (1, 2)", type: boolean, value: null}
  - {expr: "i IN (4, ni)", type: boolean, value: true}
  - {expr: "i NOT IN (1, NULL)", type: boolean, value: null}
  - {expr: "i BETWEEN ni AND 2", type: boolean, value: false, why: "false whatever the missing bound is"}
  - {expr: "ns NOT RLIKE 'a'", type: boolean, value: null}
  - {expr: "s || ns", type: string, value: null}
  - {expr: "concat(s, ns)", type: string, value: null}
  - {expr: "concat_ws('-', s, ns, blank, s)", type: string, value: "abc--abc"}
  - {expr: "concat_ws('-', ns, ns)", type: string, value: ""}
  - {expr: "CASE WHEN nb THEN 'then' ELSE 'else' END", type: string, value: "else"}
  - {expr: "CASE WHEN is_off THEN i END", type: integer, value: null}
  - {expr: "CASE ni WHEN NULL THEN 'match' ELSE 'none' END", type: string, value: "none"}
  - {expr: "coalesce(ni, NULL, i, 9)", type: integer, value: 4}
  - {expr: "coalesce(ns, blank, s)", type: string, value: ""}
  - {expr: "coalesce(nd, DATE '2000-01-01')", type: date, value: "2000-01-01"}
  - {expr: "ifnull(ni, 1.5)", type: double, value: 1.5}
  - {expr: "nvl(ns, 'n/a')", type: string, value: "n/a"}
  - {expr: "nvl2(blank, i, 0)", type: integer, value: 4}
  - {expr: "nullif(i, 4)", type: integer, value: null}
  - {expr: "nullif(i, ni)", type: integer, value: 4}
  - {expr: "nullif(i, 4.5)", type: integer, value: 4, why: "the type is the first argument's"}
  - {expr: "i / nullif(zero, 0)", type: double, value: null}
  - {expr: "if(nb, 1, 2)", type: integer, value: 2}
  - {expr: "greatest(i, ni, 2)", type: integer, value: 4, why: "NULLs are skipped"}
  - {expr: "least(ns, s, 'b')", type: string, value: "abc"}
  - {expr: "greatest(ni, ni)", type: integer, value: null}
  - {expr: "isnan(nx)", type: boolean, value: false}
