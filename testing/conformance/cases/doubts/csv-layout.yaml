# Model-written: the lines of a CSV file that are no rows, and the layouts that have two readings.

- name: two-separators-fit
  why: Either reading gives two fields in each row.
  files:
    t.csv: "tea;2,50\ncake;3,75\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: [sep]
  absent: [out.json]

- name: totals-row
  why: The last row would double the sum.
  files:
    t.csv: "shop,sales\nA,10\nB,32\nTotal,42\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["sum(sales) as n"]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-X-DATA
  says: [skipFooter]
  absent: [out.json]

- name: totals-row-skipped
  why: The option settles it.
  files:
    t.csv: "shop,sales\nA,10\nB,32\nTotal,42\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true, skipFooter: 1}}
    transformation:
      - {name: r, select: {from: t, columns: ["sum(sales) as n"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: [n], rows: [[42]]}

- name: last-row-that-happens-to-be-a-sum
  why: It has a name of its own, so it is data.
  files:
    t.csv: "shop,sales\nA,1\nB,2\nC,3\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["sum(sales) as n"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: [n], rows: [[6]]}

- name: header-repeated-below
  why: Two exports were joined end to end.
  files:
    t.csv: "id,qty\n1,5\nid,qty\n2,7\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, qty], rows: [[1, 5], [2, 7]]}

- name: units-under-the-header
  why: The second line is no row.
  files:
    t.csv: "time,temp,wind\ns,degC,m/s\n0,20.5,3\n60,21,4\n120,21.5,4\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["count(*) as n"]}}
    output:
      - {name: r, format: json, path: out.json}
  error: E-X-DATA
  says: [headerRows]
  absent: [out.json]

- name: title-padded-by-a-spreadsheet
  why: The title has as many separators as the rows.
  files:
    t.csv: "Stock list,,\n,,\nid,item,qty\n1,nut,5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, item, qty], rows: [[1, nut, 5]]}

- name: details-above-the-header
  why: A bank statement.
  files:
    t.csv: "Account;12345\nPeriod;March\n\nCurrency;EUR\nday;text;amount\n2024-03-01;rent;-500\n2024-03-02;pay;900\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    transformation:
      - {name: r, select: {from: t, columns: ["sum(amount) as n"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: [n], rows: [[400]]}

- name: note-below-the-rows
  why: A blank line ends the table.
  files:
    t.csv: "id,qty\n1,5\n2,7\n\nSource: own count\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, qty], rows: [[1, 5], [2, 7]]}

- name: separator-after-every-row
  why: The header has none.
  files:
    t.csv: "id,qty\n1,5,\n2,7,\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, qty], rows: [[1, 5], [2, 7]]}

- name: tabs-and-an-opening-quote
  why: A tab-separated file need not quote.
  files:
    t.tsv: "id\ttext\n1\t\"Stop,\" she said.\n2\tplain\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.tsv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, text], rows: [[1, '"Stop," she said.'], [2, plain]]}

- name: quotes-that-would-swallow-rows
  why: Each line is also a whole row.
  files:
    t.tsv: "id\ttext\n1\t\"first\n2\tsecond\n3\tthird\"\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.tsv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: [quote]
  absent: [out.json]

- name: every-field-in-single-quotes
  why: The quotes are no part of the names.
  files:
    t.csv: "'id','name'\n'1','Ada'\n'2','Bo'\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: [quote]
  absent: [out.json]

- name: separator-given-where-two-fit
  why: The option settles it.
  files:
    t.csv: "tea;2,50\ncake;3,75\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {sep: ";", inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [_c0, _c1], rows: [["tea", 2.5], ["cake", 3.75]]}

- name: units-skipped
  why: The names are those of the first line.
  files:
    t.csv: "time,temp\ns,degC\n0,20.5\n60,21\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true, headerRows: 2}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [time, temp], rows: [[0, 20.5], [60, 21]]}

- name: totals-without-a-label
  why: Grouped numbers add up too.
  files:
    t.csv: "shop;sales\nA;1.000,50\nB;32,25\n;1.032,75\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["skipFooter: 1", "line 4"]

- name: totals-and-notes-skipped
  why: Empty lines do not count.
  files:
    t.csv: "shop,sales\nA,10\nB,32\n,\nTotal,42\n\nSource: tills\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true, skipFooter: 2}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [shop, sales], rows: [["A", 10], ["B", 32]]}

- name: totals-kept
  why: Zero says that the row is data.
  files:
    t.csv: "shop,sales\nA,10\nB,32\nTotal,42\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true, skipFooter: 0}}
    transformation:
      - {name: r, select: {from: t, columns: ["count(*) as n"]}}
    output:
      - {name: r, format: json, path: out.json}
  expect:
    out.json: {columns: [n], rows: [[3]]}

- name: separator-after-the-header-and-every-row
  why: The engine scans the file where it lies.
  files:
    t.csv: "id|qty|\n1|5|\n2||\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, qty], rows: [[1, 5], [2, null]]}

- name: a-bad-row-below-a-title
  why: The title is skipped, so the error is about the row.
  files:
    t.csv: "Report\nid,name\n1,Ann\n2\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["line 4"]

- name: a-space-after-each-separator
  why: It is part of the separator.
  files:
    t.csv: "id, town\n1, \"Ulm, Donau\"\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, town], rows: [[1, "Ulm, Donau"]]}
