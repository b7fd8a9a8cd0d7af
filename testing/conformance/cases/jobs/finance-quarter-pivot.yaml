# Model-written. Expected rows come from separate SQL in DuckDB 1.5.1 and agree with a step-by-step translation of the pipeline to PySpark 4.1.2.
- name: finance-quarter-pivot
  why: "§8.16, §8.17, §8.23, §8.39: a journal in three currencies becomes a profit and loss by month and a comparison with the budget"
  files:
    journal.csv: |
      Entry,Posting Date,Account,Currency,Net Amount,Status
      1,06/01/2025,4000,EUR,"12,400.00",posted
      2,15/01/2025,4000,GBP,"3,100.00",posted
      3,20/01/2025,5000,EUR,"(5,230.40)",posted
      4,31/01/2025,6100,EUR,"(1,800.00)",posted
      5,31/01/2025,6200,usd,(249.99),posted
      6,01/02/2025,4100,GBP,820.50,posted
      7,11/02/2025,4000,EUR,"9,875.25",posted
      8,13/02/2025,5000,USD,"(4,410.00)",posted
      9,14/02/2025,5000,EUR,300.00,posted
      10,28/02/2025,6100,EUR,"(1,800.00)",posted
      11,28/02/2025,4000,EUR,"99,999.00",draft
      12,03/03/2025,4000,GBP,"7,045.10",posted
      13,12/03/2025,5000,EUR,"(6,002.75)",posted
      14,18/03/2025,6999,EUR,(42.00),posted
      15,31/03/2025,6100,EUR,"(1,850.00)",Posted
      16,31/03/2025,6200,USD,(249.99),posted
      17,01/04/2025,4000,EUR,500.00,posted
      18,31/12/2024,5000,EUR,(75.00),posted
    rates.csv: |
      currency,effective,to_eur
      EUR,2024-01-01,1
      GBP,2024-12-01,1.2011
      GBP,2025-01-01,1.1934
      GBP,2025-02-01,1.2047
      GBP,2025-03-10,1.1876
      USD,2024-12-01,0.9480
      USD,2025-01-01,0.9652
      USD,2025-02-01,0.9611
      USD,2025-03-01,0.9523
      USD,2025-04-01,0.9249
    accounts.csv: |
      account,title,section
      1000,Bank,Balance sheet
      1200,Receivables,Balance sheet
      2000,Payables,Balance sheet
      4000,Tea sales,Revenue
      4100,Tastings,Revenue
      5000,Leaf purchases,Cost of sales
      5100,Packaging,Cost of sales
      6100,Rent,Overheads
      6200,Software,Overheads
      6300,Travel,Overheads
    budget.csv: |
      account,team,Jan,Feb,Mar
      4000,trade,11000,8000,7000
      4000,retail,4000,3000,3000
      4100,retail,,500,500
      5000,trade,-4000,-3500,-4000
      5000,retail,-1000,-1000,-1500
      5100,trade,-200,,-200
      6100,office,-1800,-1800,-1800
      6200,office,-250,-250,-250
      6300,trade,,-400,
      6300,office,0,0,0
  pipeline: |
    version: "3.0"
    input:
      - {name: journal, format: csv, path: journal.csv, options: {header: true}}
      - name: rates
        format: csv
        path: rates.csv
        options: {header: true, schema: "currency string, effective date, to_eur decimal(8,4)"}
      - {name: accounts, format: csv, path: accounts.csv, options: {header: true}}
      - name: budget_sheet
        format: csv
        path: budget.csv
        options: {header: true, schema: "account string, team string, Jan long, Feb long, Mar long"}
    transformation:
      - name: renamed
        renameColumns:
          from: journal
          mappings: {Posting Date: posted, Net Amount: net, Account: code, Currency: ccy}
      - name: typed
        addColumns:
          from: renamed
          columns:
            - {name: posted, expression: "to_date(posted, 'dd/MM/yyyy')"}
            - {name: ccy, expression: upper(ccy)}
            - name: net
              expression: CAST(regexp_replace(net, '[(),]', '') AS decimal(12,2)) * if(startswith(net, '('), -1, 1)
      - name: entries
        where:
          from: typed
          filter: lower(status) = 'posted' AND year(posted) = ${YEAR:2025} AND quarter(posted) = ${QUARTER:1}
      - name: rated
        asOfJoin:
          left: entries
          right: rates
          leftAsOf: posted
          rightAsOf: effective
          on: [entries.ccy = rates.currency]
      - name: all_rated
        assertion: {from: rated, checks: [{column: to_eur, rule: not_null}]}
      - name: actuals
        select:
          from: all_rated
          columns: [code, "date_format(posted, 'MMM') as period", "round(net * to_eur, 2) as eur"]
      - name: charted
        join:
          left: actuals
          right:
            - {name: accounts, type: left, on: [actuals.code = accounts.account]}
      - name: labelled
        fillNa: {from: charted, values: {section: Unmapped, title: Unknown account}}
      - name: wide
        pivot:
          from: labelled
          groupBy: [section, title]
          pivotColumn: period
          values: [Jan, Feb, Mar]
          agg: [sum(eur)]
      - name: subtotals
        rollup:
          from: wide
          by: [section, title]
          agg:
            - sum(Jan) as Jan
            - sum(Feb) as Feb
            - sum(Mar) as Mar
            - grouping(section) + grouping(title) as tier
      - name: with_quarter
        addColumns:
          from: subtotals
          columns: [{name: Q1, expression: "coalesce(Jan, 0) + coalesce(Feb, 0) + coalesce(Mar, 0)"}]
      - name: profit_and_loss
        orderBy: {from: with_quarter, columns: [section, title]}
      - name: budget_long
        unpivot: {from: budget_sheet, ids: [account], values: [Jan, Feb, Mar], variableColumn: period, valueColumn: planned}
      - name: budget
        group: {from: budget_long, by: [account], agg: [sum(planned) as planned]}
      - name: spent
        group: {from: actuals, by: [code], agg: [sum(eur) as actual]}
      - name: compared
        join:
          left: spent
          right:
            - {name: budget, type: outer, on: [spent.code = budget.account]}
      - name: variances
        select:
          from: compared
          columns:
            - coalesce(code, account) as account
            - actual
            - planned
            - coalesce(actual, 0) - coalesce(planned, 0) as gap
            - round(100 * (actual - planned) / nullif(abs(planned), 0), 1) as gap_pct
    output:
      - {name: profit_and_loss, format: json, path: out/pnl.json}
      - {name: variances, format: json, path: out/variances.json}
  expect:
    out/pnl.json:
      columns: ["section", "title", "Jan", "Feb", "Mar", "tier", "Q1"]
      ordered: true
      rows:
        - ["Cost of sales", "Leaf purchases", -5230.4, -3938.45, -6002.75, 0, -15171.6]
        - ["Cost of sales", null, -5230.4, -3938.45, -6002.75, 1, -15171.6]
        - ["Overheads", "Rent", -1800.0, -1800.0, -1850.0, 0, -5450.0]
        - ["Overheads", "Software", -241.29, null, -238.07, 0, -479.36]
        - ["Overheads", null, -2041.29, -1800.0, -2088.07, 1, -5929.36]
        - ["Revenue", "Tastings", null, 988.46, null, 0, 988.46]
        - ["Revenue", "Tea sales", 16099.54, 9875.25, 8487.23, 0, 34462.02]
        - ["Revenue", null, 16099.54, 10863.71, 8487.23, 1, 35450.48]
        - ["Unmapped", "Unknown account", null, null, -42.0, 0, -42.0]
        - ["Unmapped", null, null, null, -42.0, 1, -42.0]
        - [null, null, 8827.85, 5125.26, 354.41, 2, 14307.52]
    out/variances.json:
      columns: ["account", "actual", "planned", "gap", "gap_pct"]
      rows:
        - ["4000", 34462.02, 36000, -1537.98, -4.3]
        - ["4100", 988.46, 1000, -11.54, -1.2]
        - ["5000", -15171.6, -15000, -171.6, -1.1]
        - ["5100", null, -400, 400.0, null]
        - ["6100", -5450.0, -5400, -50.0, -0.9]
        - ["6200", -479.36, -750, 270.64, 36.1]
        - ["6300", null, -400, 400.0, null]
        - ["6999", -42.0, null, -42.0, null]
