# Try: ./teckel test examples
pipeline: revenue.yaml
given:
  customers:
    - {id: 1, address: {country: Norway}}
    - {id: 2, address: {country: Portugal}}

tests:
  - name: only shipped orders count
    given:
      orders:
        csv: |
          customer_id,status,quantity,unit_price
          1,shipped,2,10.00
          1,cancelled,5,10.00
          2,shipped,1,7.50
    expect:
      revenue:
        key: country
        rows:
          - {country: Norway, total: 20}
          - {country: Portugal, total: 7.5}

  - name: the largest total comes first
    given:
      revenue:
        - {country: Norway, total: 1}
        - {country: Portugal, total: 2}
    expect:
      ranking:
        ordered: true
        rows: [{country: Portugal}, {country: Norway}]
