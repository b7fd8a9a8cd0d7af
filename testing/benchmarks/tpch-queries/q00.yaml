# Next to no work: the cost of starting.
transformation:
  - name: result
    select: {from: region, columns: ["count(*) as regions"]}
