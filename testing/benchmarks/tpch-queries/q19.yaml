# Discounted revenue.
transformation:
  - name: flown
    where: {from: lineitem, filter: "l_shipmode IN ('AIR', 'AIR REG') AND l_shipinstruct = 'DELIVER IN PERSON'"}
  - name: lines
    join:
      left: flown
      right:
        - {name: part, type: inner, on: ["p_partkey = l_partkey"]}
  - name: wanted
    where:
      from: lines
      filter: >-
        (p_brand = 'Brand#12' AND p_container IN ('SM CASE', 'SM BOX', 'SM PACK', 'SM PKG') AND l_quantity BETWEEN 1
        AND 11 AND p_size BETWEEN 1 AND 5) OR (p_brand = 'Brand#23' AND p_container IN ('MED BAG', 'MED BOX', 'MED
        PKG', 'MED PACK') AND l_quantity BETWEEN 10 AND 20 AND p_size BETWEEN 1 AND 10) OR (p_brand = 'Brand#34' AND
        p_container IN ('LG CASE', 'LG BOX', 'LG PACK', 'LG PKG') AND l_quantity BETWEEN 20 AND 30 AND p_size
        BETWEEN 1 AND 15)
  - name: result
    select: {from: wanted, columns: ["sum(l_extendedprice * (1 - l_discount)) as revenue"]}
