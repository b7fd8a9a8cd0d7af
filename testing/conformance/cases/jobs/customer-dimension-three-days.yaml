# Model-written. Expected rows come from separate SQL in DuckDB 1.5.1 and agree with a step-by-step translation of the pipeline to PySpark 4.1.2.
- name: customer-dimension-three-days
  why: "§8.25, §12, §7.3: a dimension that overwrites what it reads, starts from nothing, and has its second day run twice"
  files:
    crm/2025-03-01.csv: |
      account,name,tier,city,exported_at
      0001,Quillon Cafe,gold,Leeds,2025-03-01 02:00:00
      0002,Marrow & Fenn,silver,York,2025-03-01 02:00:00
      0003,Tiderow Bakery,bronze,Cork,2025-03-01 02:00:00
      0004,Café Ombrelune,silver,Lyon,2025-03-01 02:00:00
      0005,Hobbleton Deli,bronze,,2025-03-01 02:00:00
      0006,Kettlewick Rooms,gold,Bath,2025-03-01 02:00:00
      0007,Norrvind Kiosk,bronze,Umeå,2025-03-01 02:00:00
      0008,Pellam Street Books,bronze,Hull,2025-03-01 02:00:00
      0009,Vantorre Hotel,silver,Parma,2025-03-01 01:00:00
      0009,Vantorre Hotel,gold,Parma,2025-03-01 02:00:00
      ,Test Account,gold,Leeds,2025-03-01 02:00:00
    crm/2025-03-02.csv: |
      account,name,tier,city,exported_at
      0001,Quillon Cafe ,GOLD,Leeds,2025-03-02 02:00:00
      0002,Marrow & Fenn,gold,York,2025-03-02 02:00:00
      0003,Tiderow Bakery,bronze,Cork,2025-03-02 02:00:00
      0004,Café Ombrelune,silver,,2025-03-02 02:00:00
      0005,Hobbleton Deli,bronze,,2025-03-02 02:00:00
      0006,Kettlewick Rooms,gold,Bath,2025-03-02 02:00:00
      0007,Norrvind Kiosk AB,bronze,Umeå,2025-03-02 02:00:00
      0009,Vantorre Hotel,gold,Parma,2025-03-02 02:00:00
      0010,Ashgrieve Canteen,bronze,Sligo,2025-03-02 02:00:00
      0011,Dunmarl Garden Centre,silver,Perth,2025-03-02 02:00:00
    crm/2025-03-03.csv: |
      account,name,tier,city,exported_at
      0001,Quillon Cafe,gold,Leeds,2025-03-03 02:00:00
      0002,Marrow & Fenn,silver,York,2025-03-03 02:00:00
      0003,Tiderow Bakery,gold,Galway,2025-03-03 02:30:00
      0003,Tiderow Bakery,bronze,Cork,2025-03-03 02:00:00
      0004,Café Ombrelune,silver,,2025-03-03 02:00:00
      0005,Hobbleton Deli,bronze,Derby,2025-03-03 02:00:00
      0007,Norrvind Kiosk AB,bronze,Umeå,2025-03-03 02:00:00
      0008,Pellam Street Books,bronze,Hull,2025-03-03 02:00:00
      0009,Vantorre Hotel,gold,Parma,2025-03-03 02:00:00
      0010,Ashgrieve Canteen,bronze,Sligo,2025-03-03 02:00:00
      0012,Selwick Ferry Bar,bronze,Oban,2025-03-03 02:00:00
  pipeline: |
    version: "3.0"
    input:
      - {name: crm, format: csv, path: "crm/${DAY}.csv", options: {header: true, inferSchema: true}}
      - name: stored
        format: parquet
        path: warehouse/dim_customer.parquet
        options:
          ifMissing: empty
          schema: >-
            account string, name string, tier string, city string, since date,
            valid_from timestamp, valid_to timestamp, is_current boolean
    transformation:
      - name: keyed
        dropNa: {from: crm, columns: [account]}
      - name: numbered
        window:
          from: keyed
          partitionBy: [account]
          orderBy: [{column: exported_at, direction: desc}]
          functions: [{expression: row_number(), alias: recency}]
      - name: newest
        where: {from: numbered, filter: recency = 1}
      - name: cleaned
        select:
          from: newest
          columns: [account, trim(name) as name, lower(tier) as tier, city, "DATE '${DAY}' as since"]
      - name: checked
        assertion:
          from: cleaned
          checks:
            - {column: account, rule: unique}
            - {rule: "tier IN ('bronze', 'silver', 'gold')"}
      - name: dimension
        scd2:
          current: stored
          incoming: checked
          keyColumns: [account]
          trackColumns: [name, tier, city]
          startDateColumn: valid_from
          endDateColumn: valid_to
          currentFlagColumn: is_current
      - name: versions
        select:
          from: dimension
          columns:
            - account
            - row_number() OVER (PARTITION BY account ORDER BY since) as revision
            - name
            - tier
            - city
            - since
            - date_sub(lead(since, 1) OVER (PARTITION BY account ORDER BY since), 1) as through
            - valid_to IS NOT NULL as closed
            - is_current
      - name: history
        orderBy: {from: versions, columns: [account, revision]}
      - name: open_rows
        where: {from: dimension, filter: is_current}
      - name: not_exported
        join:
          left: open_rows
          right:
            - {name: checked, type: left_anti, on: [open_rows.account = checked.account]}
      - name: missing
        select: {from: not_exported, columns: [account, name]}
      - name: stamped
        addColumns:
          from: dimension
          columns: [{name: run_day, expression: "DATE '${DAY}'"}]
      - name: audit
        group:
          from: stamped
          by: [run_day]
          agg:
            - count(*) as all_rows
            - count_if(is_current) as current_rows
            - count_if(since = DATE '${DAY}') as opened
    quality:
      - suite: one-open-row
        target: dimension
        filter: is_current
        checks:
          - {type: uniqueness, columns: [account]}
    output:
      - {name: dimension, format: parquet, path: warehouse/dim_customer.parquet, mode: overwrite}
      - {name: history, format: json, path: out/history.json, mode: overwrite}
      - {name: missing, format: json, path: out/missing.json, mode: overwrite}
      - {name: audit, format: json, path: out/audit.json, mode: append}
  before:
    - ["run", "pipeline.yaml", "--var", "DAY=2025-03-01"]
    - ["run", "pipeline.yaml", "--var", "DAY=2025-03-02"]
    - ["run", "pipeline.yaml", "--var", "DAY=2025-03-02"]
  args: ["run", "pipeline.yaml", "--var", "DAY=2025-03-03"]
  expect:
    out/history.json:
      columns: ["account", "revision", "name", "tier", "city", "since", "through", "closed", "is_current"]
      ordered: true
      rows:
        - ["0001", 1, "Quillon Cafe", "gold", "Leeds", "2025-03-01", null, false, true]
        - ["0002", 1, "Marrow & Fenn", "silver", "York", "2025-03-01", "2025-03-01", true, false]
        - ["0002", 2, "Marrow & Fenn", "gold", "York", "2025-03-02", "2025-03-02", true, false]
        - ["0002", 3, "Marrow & Fenn", "silver", "York", "2025-03-03", null, false, true]
        - ["0003", 1, "Tiderow Bakery", "bronze", "Cork", "2025-03-01", "2025-03-02", true, false]
        - ["0003", 2, "Tiderow Bakery", "gold", "Galway", "2025-03-03", null, false, true]
        - ["0004", 1, "Café Ombrelune", "silver", "Lyon", "2025-03-01", "2025-03-01", true, false]
        - ["0004", 2, "Café Ombrelune", "silver", null, "2025-03-02", null, false, true]
        - ["0005", 1, "Hobbleton Deli", "bronze", null, "2025-03-01", "2025-03-02", true, false]
        - ["0005", 2, "Hobbleton Deli", "bronze", "Derby", "2025-03-03", null, false, true]
        - ["0006", 1, "Kettlewick Rooms", "gold", "Bath", "2025-03-01", null, false, true]
        - ["0007", 1, "Norrvind Kiosk", "bronze", "Umeå", "2025-03-01", "2025-03-01", true, false]
        - ["0007", 2, "Norrvind Kiosk AB", "bronze", "Umeå", "2025-03-02", null, false, true]
        - ["0008", 1, "Pellam Street Books", "bronze", "Hull", "2025-03-01", null, false, true]
        - ["0009", 1, "Vantorre Hotel", "gold", "Parma", "2025-03-01", null, false, true]
        - ["0010", 1, "Ashgrieve Canteen", "bronze", "Sligo", "2025-03-02", null, false, true]
        - ["0011", 1, "Dunmarl Garden Centre", "silver", "Perth", "2025-03-02", null, false, true]
        - ["0012", 1, "Selwick Ferry Bar", "bronze", "Oban", "2025-03-03", null, false, true]
    out/missing.json:
      columns: ["account", "name"]
      rows:
        - ["0006", "Kettlewick Rooms"]
        - ["0011", "Dunmarl Garden Centre"]
    out/audit.json:
      columns: ["run_day", "all_rows", "current_rows", "opened"]
      ordered: true
      rows:
        - ["2025-03-01", 9, 9, 9]
        - ["2025-03-02", 14, 11, 5]
        - ["2025-03-02", 14, 11, 5]
        - ["2025-03-03", 18, 12, 4]
