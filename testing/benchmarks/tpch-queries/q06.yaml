# Forecasting revenue change.
transformation:
  - name: small
    where:
      from: lineitem
      filter: >-
        l_shipdate >= DATE '1994-01-01' AND l_shipdate < DATE '1995-01-01' AND l_discount BETWEEN 0.05 AND 0.07 AND
        l_quantity < 24
  - name: result
    select: {from: small, columns: ["sum(l_extendedprice * l_discount) as revenue"]}
