# Global sales opportunity.
transformation:
  - name: abroad
    where: {from: customer, filter: "substring(c_phone, 1, 2) IN ('13', '31', '23', '29', '30', '18', '17')"}
  - name: usual
    select: {from: abroad, columns: ["avg(c_acctbal) FILTER (WHERE c_acctbal > 0) as mean"]}
  - name: idle
    join:
      left: abroad
      right:
        - {name: usual, type: left_semi, on: ["c_acctbal > mean"]}
        - {name: orders, type: left_anti, on: ["o_custkey = c_custkey"]}
  - name: totals
    group:
      from: idle
      by: ["substring(c_phone, 1, 2) as cntrycode"]
      agg: ["count(*) as numcust", "sum(c_acctbal) as totacctbal"]
  - name: result
    orderBy: {from: totals, columns: [cntrycode]}
