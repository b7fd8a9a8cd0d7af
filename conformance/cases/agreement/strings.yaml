# Faults that the random pipelines of teckel-agreement found in expressions, shrunk. Model-written.
table:
  columns: {after_digit: string, after_letter: string}
  rows: [["ab0Σ", "a.Σ'1b"]]
expressions:
  - {expr: "lower(after_digit)", why: "Unicode's final sigma follows a letter", type: string, value: "ab0σ"}
  - {expr: "lower(after_letter)", why: "and no letter follows it", type: string, value: "a.ς'1b"}
