# Faults that the random pipelines of teckel-agreement found in expressions, shrunk. Model-written.
table:
  columns: {after_digit: string, after_letter: string, one: double, nan: double, inf: double}
  rows: [["ab0Σ", "a.Σ'1b", "1", "NaN", "Infinity"]]
expressions:
  - {expr: "lower(after_digit)", why: "Unicode's final sigma follows a letter", type: string, value: "ab0σ"}
  - {expr: "lower(after_letter)", why: "and no letter follows it", type: string, value: "a.ς'1b"}
  - {expr: "pow(one, nan)", why: "as in Spark", type: double, value: "NaN"}
  - {expr: "pow(-one, inf)", why: "as in Spark", type: double, value: "NaN"}
  - {expr: "pow(nan, one - 1)", type: double, value: 1.0}
  - {expr: "-(-2147483647 - 1)", error: E-X-ARITHMETIC}
