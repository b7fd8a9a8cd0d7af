# Model-written. Expected rows come from separate SQL in DuckDB 1.5.1 and agree with a step-by-step translation of the pipeline to PySpark 4.1.2.
- name: nested-api-orders
  why: "§8.18, §8.38, §9.7, §9.13.7, §9.13.8: overlapping pages of an API dump become order, line and product tables"
  files:
    api/page-1.json: |
      {
        "page": 1,
        "cursor": "c2",
        "data": [
          {"id": 7001, "updated": "2025-05-02T08:00:00Z", "buyer": {"name": "Quillon Cafe", "address": {"city": "Leeds", "country": "GB"}}, "lines": [{"sku": "ASM-250", "qty": 4, "price": "6.50"}, {"sku": "CUP-01", "qty": 12, "price": "1.15"}], "tags": ["trade", "Repeat"], "note": "{\"channel\":\"web\",\"gift\":false}"},
          {"id": 7002, "updated": "2025-05-02T08:30:00Z", "buyer": {"name": "Café Ombrelune", "address": {"city": "Lyon", "country": "FR"}}, "lines": [{"sku": "SEN-100", "qty": 2, "price": "9.90"}], "tags": [], "note": "{\"channel\":\"phone\"}"},
          {"id": 7003, "updated": "2025-05-02T09:10:00Z", "buyer": {"name": "Hobbleton Deli"}, "lines": [], "tags": ["draft"], "note": null},
          {"id": 7004, "updated": "2025-05-02T09:45:00Z", "buyer": {"name": "Vantorre Hotel", "address": {"city": "Parma", "country": "IT"}}, "lines": [{"sku": "ASM-250", "qty": 10, "price": "6.00"}, {"sku": "SEN-100", "qty": 5, "price": "9.90"}, {"sku": "POT-02", "qty": 1, "price": "34.00"}], "tags": ["trade", "TRADE"], "note": "{\"channel\":\"web\",\"gift\":true}"},
          {"id": 7005, "updated": "2025-05-02T10:20:00Z", "buyer": {"name": "Norrvind Kiosk", "address": {"city": "Umeå", "country": "SE"}}, "lines": [{"sku": "CHA-500", "qty": 1, "price": "11.25"}], "tags": null, "note": "call before noon"},
          {"id": 7006, "updated": "2025-05-02T11:00:00Z", "buyer": {"name": "Tiderow Bakery", "address": {"city": "Cork", "country": "IE"}}, "lines": [{"sku": "ROO-250", "qty": 3, "price": "5.40"}], "tags": ["trade"], "note": "{\"channel\":\"web\"}"}
        ]
      }
    api/page-2.json: |
      {
        "page": 2,
        "cursor": null,
        "data": [
          {"id": 7006, "updated": "2025-05-02T12:40:00Z", "buyer": {"name": "Tiderow Bakery", "address": {"city": "Cork", "country": "IE"}}, "lines": [{"sku": "ROO-250", "qty": 6, "price": "5.40"}, {"sku": "CUP-01", "qty": 6, "price": "1.15"}], "tags": ["trade", "amended"], "note": "{\"channel\":\"web\"}"},
          {"id": 7007, "updated": "2025-05-02T12:55:00Z", "buyer": {"name": "Pellam Street Books", "address": {"city": null, "country": "GB"}}, "lines": [{"sku": "POT-02", "qty": 1, "price": "34.00"}], "tags": ["gift"], "note": "{\"gift\":true,\"wrap\":\"green\"}"},
          {"id": 7008, "updated": "2025-05-02T13:15:00Z", "buyer": {"name": "Ashgrieve Canteen", "address": {"city": "Sligo", "country": "IE"}}, "lines": null, "tags": [], "note": "{\"channel\":\"edi\"}"},
          {"id": 7009, "updated": "2025-05-02T14:05:00Z", "buyer": {"name": "Selwick Ferry Bar", "address": {"city": "Oban", "country": "GB"}}, "lines": [{"sku": "ASM-250", "qty": 2, "price": "6.50"}, {"sku": "SMP-00", "qty": 1, "price": "0"}], "tags": ["sample"], "note": "{\"channel\":\"web\",\"gift\":null}"},
          {"id": 7010, "updated": "2025-05-02T15:30:00Z", "buyer": {"name": "Quillon Cafe", "address": {"city": "Leeds", "country": "GB"}}, "lines": [{"sku": "CHA-500", "qty": 2, "price": "11.25"}], "tags": ["repeat"], "note": "{\"channel\":\"phone\",\"gift\":false}"}
        ]
      }
  pipeline: |
    version: "3.0"
    input:
      - {name: pages, format: json, path: "api/page-*.json"}
    transformation:
      - name: records
        select: {from: pages, columns: [page, explode(data) as rec]}
      - name: unwrapped
        select:
          from: records
          columns:
            - rec.id as order_id
            - CAST(rec.updated AS timestamp) as updated
            - rec.buyer as buyer
            - rec.lines as lines
            - rec.tags as tags
            - rec.note as note
      - name: numbered
        window:
          from: unwrapped
          partitionBy: [order_id]
          orderBy: [{column: updated, direction: desc}]
          functions: [{expression: row_number(), alias: recency}]
      - name: newest
        where: {from: numbered, filter: recency = 1}
      - name: flat
        flatten: {from: newest}
      - name: noted
        parse:
          from: flat
          column: note
          format: json
          schema: [{name: channel, dataType: string}, {name: gift, dataType: boolean}]
      - name: orders
        select:
          from: noted
          columns:
            - order_id
            - updated
            - buyer_name
            - buyer_address_country as country
            - coalesce(channel, 'unknown') as channel
            - coalesce(gift, false) as gift
            - array_sort(array_distinct(transform(tags, t -> lower(t)))) as tags
            - CASE WHEN lines IS NULL THEN 0 ELSE size(lines) END as line_count
            - aggregate(lines, CAST(0 AS long), (units, l) -> units + l.qty) as units
            - exists(lines, l -> CAST(l.price AS decimal(8,2)) = 0) as has_free_line
      - name: exploded
        select: {from: newest, columns: [order_id, explode_outer(lines) as item]}
      - name: by_content
        split: {from: exploded, condition: item.sku IS NOT NULL, pass: filled, fail: hollow}
      - name: order_lines
        select:
          from: filled
          columns:
            - order_id
            - item.sku as sku
            - item.qty as qty
            - item.qty * CAST(item.price AS decimal(8,2)) as amount
      - name: empty_orders
        dropColumns: {from: hollow, columns: [item]}
      - name: per_sku
        group:
          from: order_lines
          by: [sku]
          agg: [sum(qty) as units, sum(amount) as revenue, sort_array(collect_list(order_id)) as order_ids]
      - name: nested_again
        select:
          from: per_sku
          columns: [sku, "named_struct('units', units, 'revenue', revenue) as sold", order_ids]
      - name: products
        orderBy: {from: nested_again, columns: [sku]}
    output:
      - {name: orders, format: json, path: out/orders.json}
      - {name: order_lines, format: json, path: out/lines.json}
      - {name: empty_orders, format: json, path: out/empty.json}
      - {name: products, format: json, path: out/products.json}
  expect:
    out/orders.json:
      columns: ["order_id", "updated", "buyer_name", "country", "channel", "gift", "tags", "line_count", "units", "has_free_line"]
      rows:
        - [7001, "2025-05-02T08:00:00Z", "Quillon Cafe", "GB", "web", false, ["repeat", "trade"], 2, 16, false]
        - [7002, "2025-05-02T08:30:00Z", "Café Ombrelune", "FR", "phone", false, [], 1, 2, false]
        - [7003, "2025-05-02T09:10:00Z", "Hobbleton Deli", null, "unknown", false, ["draft"], 0, 0, false]
        - [7004, "2025-05-02T09:45:00Z", "Vantorre Hotel", "IT", "web", true, ["trade"], 3, 16, false]
        - [7005, "2025-05-02T10:20:00Z", "Norrvind Kiosk", "SE", "unknown", false, null, 1, 1, false]
        - [7006, "2025-05-02T12:40:00Z", "Tiderow Bakery", "IE", "web", false, ["amended", "trade"], 2, 12, false]
        - [7007, "2025-05-02T12:55:00Z", "Pellam Street Books", "GB", "unknown", true, ["gift"], 1, 1, false]
        - [7008, "2025-05-02T13:15:00Z", "Ashgrieve Canteen", "IE", "edi", false, [], 0, null, null]
        - [7009, "2025-05-02T14:05:00Z", "Selwick Ferry Bar", "GB", "web", false, ["sample"], 2, 3, true]
        - [7010, "2025-05-02T15:30:00Z", "Quillon Cafe", "GB", "phone", false, ["repeat"], 1, 2, false]
    out/lines.json:
      columns: ["order_id", "sku", "qty", "amount"]
      rows:
        - [7001, "ASM-250", 4, 26.0]
        - [7001, "CUP-01", 12, 13.8]
        - [7002, "SEN-100", 2, 19.8]
        - [7004, "ASM-250", 10, 60.0]
        - [7004, "POT-02", 1, 34.0]
        - [7004, "SEN-100", 5, 49.5]
        - [7005, "CHA-500", 1, 11.25]
        - [7006, "CUP-01", 6, 6.9]
        - [7006, "ROO-250", 6, 32.4]
        - [7007, "POT-02", 1, 34.0]
        - [7009, "ASM-250", 2, 13.0]
        - [7009, "SMP-00", 1, 0.0]
        - [7010, "CHA-500", 2, 22.5]
    out/empty.json:
      columns: ["order_id"]
      rows:
        - [7003]
        - [7008]
    out/products.json:
      columns: ["sku", "sold", "order_ids"]
      ordered: true
      rows:
        - ["ASM-250", {"units": 16, "revenue": 99.0}, [7001, 7004, 7009]]
        - ["CHA-500", {"units": 3, "revenue": 33.75}, [7005, 7010]]
        - ["CUP-01", {"units": 18, "revenue": 20.7}, [7001, 7006]]
        - ["POT-02", {"units": 2, "revenue": 68.0}, [7004, 7007]]
        - ["ROO-250", {"units": 6, "revenue": 32.4}, [7006]]
        - ["SEN-100", {"units": 7, "revenue": 69.3}, [7002, 7004]]
        - ["SMP-00", {"units": 1, "revenue": 0.0}, [7009]]
