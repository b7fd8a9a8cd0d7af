# Model-written. Expected rows come from separate SQL in DuckDB 1.5.1 and agree with a step-by-step translation of the pipeline to PySpark 4.1.2.
- name: bank-reconciliation
  why: "§8.5, §8.6, §8.21, §9.10, §10: a bank statement matched to the ledger by reference, then by amount and date, in exact decimals"
  files:
    statement.csv: |
      Line;Booking Date;Text;Amount
      1;03.02.2025;QUILLON CAFE inv-1001;1.250,00
      2;04.02.2025;Marrow Fenn INV 1002 part 1;400,00
      3;06.02.2025;Marrow Fenn INV1002 part 2;380,10
      4;07.02.2025;"Tiderow; ref INV-1003";95,20
      5;10.02.2025;Rent February;-1.800,00
      6;11.02.2025;Card terminal payout;312,45
      7;12.02.2025;Card terminal payout;312,45
      8;14.02.2025;Account fee;-12,50
      9;17.02.2025;VANTORRE INV-1005 less charges;2.385,00
      10;18.02.2025;Brindlecote Freight;-640,30
      11;20.02.2025;Unknown payer INV-9999;77,00
      12;25.02.2025;Power direct debit;-210,99
      13;27.02.2025;;0,10
      14;28.02.2025;Norrvind INV-1006;0,30
    ledger.csv: |
      entry,posted,reference,amount
      L01,2025-01-28,INV-1001,1250.00
      L02,2025-01-30,INV-1002,780.10
      L03,2025-02-01, inv-1003 ,95.2
      L04,2025-02-03,INV-1004,560.00
      L05,2025-02-08,,-1800
      L06,2025-02-12,,312.45
      L07,2025-02-10,INV-1005,2400.00
      L08,2025-02-17,,-640.30
      L09,2025-02-20,,-640.30
      L10,2025-02-15,,-210.99
      L11,2025-02-26,INV-1006,0.10
      L12,2025-02-26,INV-1006,0.20
  pipeline: |
    version: "3.0"
    input:
      - {name: statement, format: csv, path: statement.csv, options: {header: true, sep: ";"}}
      - name: ledger_file
        format: csv
        path: ledger.csv
        options: {header: true, schema: "entry string, posted date, reference string, amount decimal(12,2)"}
    transformation:
      - name: bank
        select:
          from: statement
          columns:
            - CAST(Line AS integer) as line_no
            - to_date(`Booking Date`, 'dd.MM.yyyy') as booked
            - "'INV-' || nullif(regexp_extract(upper(Text), 'INV[- ]?([0-9]{4})', 1), '') as ref"
            - CAST(replace(replace(Amount, '.', ''), ',', '.') AS decimal(12,2)) as amount
      - name: ledger
        select: {from: ledger_file, columns: [entry, posted, upper(trim(reference)) as ref, amount]}
      - name: bank_by_kind
        split: {from: bank, condition: ref IS NOT NULL, pass: bank_ref, fail: bank_plain}
      - name: ledger_by_kind
        split: {from: ledger, condition: ref IS NOT NULL, pass: ledger_ref, fail: ledger_plain}
      - name: received
        group: {from: bank_ref, by: [ref], agg: [sum(amount) as amount]}
      - name: invoiced
        group: {from: ledger_ref, by: [ref], agg: [sum(amount) as amount]}
      - name: by_reference
        join:
          left: received
          right:
            - {name: invoiced, type: outer, on: [received.ref = invoiced.ref]}
      - name: reference_items
        select:
          from: by_reference
          columns:
            - coalesce(received.ref, invoiced.ref) as item
            - received.amount as bank_amount
            - invoiced.amount as ledger_amount
      - name: candidates
        join:
          left: bank_plain
          right:
            - name: ledger_plain
              type: inner
              on:
                - bank_plain.amount = ledger_plain.amount
                - abs(date_diff(bank_plain.booked, ledger_plain.posted)) <= 3
      - name: ranked
        addColumns:
          from: candidates
          columns:
            - {name: apart, expression: "abs(date_diff(booked, posted))"}
            - {name: for_line, expression: "row_number() OVER (PARTITION BY line_no ORDER BY apart, entry)"}
            - {name: for_entry, expression: "row_number() OVER (PARTITION BY entry ORDER BY apart, line_no)"}
      - name: pairs
        where: {from: ranked, filter: for_line = 1 AND for_entry = 1}
      - name: paired_items
        select:
          from: pairs
          columns:
            - "'line ' || line_no || ' / ' || entry as item"
            - bank_plain.amount as bank_amount
            - ledger_plain.amount as ledger_amount
      - name: paired_keys
        select: {from: pairs, columns: [line_no as paired_line, entry as paired_entry]}
      - name: bank_rest
        join:
          left: bank_plain
          right:
            - {name: paired_keys, type: left_anti, on: [bank_plain.line_no = paired_keys.paired_line]}
      - name: ledger_rest
        join:
          left: ledger_plain
          right:
            - {name: paired_keys, type: left_anti, on: [ledger_plain.entry = paired_keys.paired_entry]}
      - name: bank_items
        select: {from: bank_rest, columns: ["'line ' || line_no as item", amount as bank_amount]}
      - name: ledger_items
        select: {from: ledger_rest, columns: [entry as item, amount as ledger_amount]}
      - name: all_items
        union:
          sources: [reference_items, paired_items, bank_items, ledger_items]
          byName: true
          allowMissingColumns: true
      - name: items
        addColumns:
          from: all_items
          columns:
            - {name: difference, expression: "coalesce(bank_amount, 0) - coalesce(ledger_amount, 0)"}
            - name: outcome
              expression: >
                CASE WHEN ledger_amount IS NULL THEN 'bank only'
                     WHEN bank_amount IS NULL THEN 'ledger only'
                     WHEN difference = 0 THEN 'matched'
                     ELSE 'differs' END
      - name: totals
        rollup: {from: items, by: [outcome], agg: [count(*) as item_count, sum(difference) as difference]}
      - name: summary
        orderBy: {from: totals, columns: [outcome]}
    output:
      - {name: items, format: json, path: out/items.json}
      - {name: summary, format: json, path: out/summary.json}
  expect:
    out/items.json:
      columns: ["item", "bank_amount", "ledger_amount", "difference", "outcome"]
      rows:
        - ["INV-1001", 1250.0, 1250.0, 0.0, "matched"]
        - ["INV-1002", 780.1, 780.1, 0.0, "matched"]
        - ["INV-1003", 95.2, 95.2, 0.0, "matched"]
        - ["INV-1004", null, 560.0, -560.0, "ledger only"]
        - ["INV-1005", 2385.0, 2400.0, -15.0, "differs"]
        - ["INV-1006", 0.3, 0.3, 0.0, "matched"]
        - ["INV-9999", 77.0, null, 77.0, "bank only"]
        - ["L09", null, -640.3, 640.3, "ledger only"]
        - ["L10", null, -210.99, 210.99, "ledger only"]
        - ["line 10 / L08", -640.3, -640.3, 0.0, "matched"]
        - ["line 12", -210.99, null, -210.99, "bank only"]
        - ["line 13", 0.1, null, 0.1, "bank only"]
        - ["line 5 / L05", -1800.0, -1800.0, 0.0, "matched"]
        - ["line 6", 312.45, null, 312.45, "bank only"]
        - ["line 7 / L06", 312.45, 312.45, 0.0, "matched"]
        - ["line 8", -12.5, null, -12.5, "bank only"]
    out/summary.json:
      columns: ["outcome", "item_count", "difference"]
      ordered: true
      rows:
        - ["bank only", 5, 166.06]
        - ["differs", 1, -15.0]
        - ["ledger only", 3, 291.29]
        - ["matched", 7, 0.0]
        - [null, 16, 442.35]
