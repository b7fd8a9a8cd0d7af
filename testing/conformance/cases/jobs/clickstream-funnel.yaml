# Model-written. Expected rows come from separate SQL in DuckDB 1.5.1 and agree with a step-by-step translation of the pipeline to PySpark 4.1.2.
- name: clickstream-funnel
  why: "§8.11, §8.15, §8.17, §8.42: visits that end after 30 idle minutes, and a funnel whose steps must come in order"
  files:
    events.jsonl: |
      {"id": "e01", "visitor": "v1", "action": "view", "url": "/tea/assam?utm_source=newsletter&x=1", "browser": "Browser/9", "happened": "2025-04-07T09:00:00Z"}
      {"id": "e02", "visitor": "v1", "action": "cart", "url": "/cart", "browser": "Browser/9", "happened": "2025-04-07T09:04:10Z"}
      {"id": "e03", "visitor": "v2", "action": "view", "url": "/tea/sencha?utm_source=Search", "browser": "Browser/9", "happened": "2025-04-07T11:05:00+02:00"}
      {"id": "e04", "visitor": "v1", "action": "checkout", "url": "/checkout", "browser": "Browser/9", "login": "u17", "happened": "2025-04-07T09:10:00Z"}
      {"id": "e05", "visitor": "v1", "action": "purchase", "url": "/thanks", "browser": "Browser/9", "login": "u17", "happened": "2025-04-07T09:12:30Z"}
      {"id": "e05", "visitor": "v1", "action": "purchase", "url": "/thanks", "browser": "Browser/9", "login": "u17", "happened": "2025-04-07T09:12:30Z"}
      {"id": "e06", "visitor": "v2", "action": "cart", "url": "/cart", "browser": "Browser/9", "happened": "2025-04-07T09:35:00Z"}
      {"id": "e07", "visitor": "v2", "action": "view", "url": "/tea/oolong", "browser": "Browser/9", "happened": "2025-04-07T10:05:01Z"}
      {"id": "e08", "visitor": "b1", "action": "view", "url": "/tea/assam", "browser": "CrawlBot/2.1", "happened": "2025-04-07T09:20:00Z"}
      {"id": "e09", "visitor": "b1", "action": "view", "url": "/tea/sencha", "browser": "CrawlBot/2.1", "happened": "2025-04-07T09:20:01Z"}
      {"id": "e10", "visitor": "v3", "action": "view", "url": "/tea/rooibos?utm_source=social", "browser": null, "happened": "2025-04-07T23:50:00Z"}
      {"id": "e12", "visitor": "v3", "action": "checkout", "url": "/checkout", "browser": null, "happened": "2025-04-08T00:15:00Z"}
      {"id": "e11", "visitor": "v3", "action": "cart", "url": "/cart", "browser": null, "happened": "2025-04-08T00:05:00Z"}
      {"id": "e13", "visitor": "v4", "action": "cart", "url": "/cart", "browser": "Browser/9", "happened": "2025-04-07T13:00:00Z"}
      {"id": "e14", "visitor": "v4", "action": "view", "url": "/tea/assam", "browser": "Browser/9", "happened": "2025-04-07T13:02:00Z"}
      {"id": "e15", "visitor": "v4", "action": "checkout", "url": "/checkout", "browser": "Browser/9", "happened": "2025-04-07T13:06:00Z"}
      {"id": "e16", "visitor": "v1", "action": "view", "url": "/tea/chai", "browser": "Browser/9", "happened": "2025-04-07T18:00:00Z"}
      {"id": "e17", "visitor": null, "action": "view", "url": "/", "browser": "Browser/9", "happened": "2025-04-07T18:01:00Z"}
      {"id": "e18", "visitor": "v5", "action": "view", "url": "/", "browser": "Browser/9", "happened": "not recorded"}
      {"id": "e19", "visitor": "v5", "action": "VIEW", "url": "/tea/chai?utm_source=search", "browser": "Browser/9", "happened": "2025-04-07T20:00:00Z"}
      {"id": "e20", "visitor": "v5", "action": "cart", "url": "/cart", "browser": "Browser/9", "happened": "2025-04-07T20:01:00Z"}
      {"id": "e21", "visitor": "v5", "action": "view", "url": "/tea/assam?utm_source=social", "browser": "Browser/9", "happened": "2025-04-07T20:03:00Z"}
      {"id": "e22", "visitor": "v5", "action": "checkout", "url": "/checkout", "browser": "Browser/9", "login": "u23", "happened": "2025-04-07T20:09:00Z"}
      {"id": "e23", "visitor": "v5", "action": "purchase", "url": "/thanks", "browser": "Browser/9", "login": "u23", "happened": "2025-04-07T20:11:45Z"}
      {"id": "e24", "visitor": "v6", "action": "help", "url": "/contact", "browser": "Browser/9", "happened": "2025-04-07T21:00:00Z"}
  pipeline: |
    version: "3.0"
    input:
      - {name: events, format: json, path: events.jsonl}
    transformation:
      - name: delivered_once
        distinct: {from: events}
      - name: typed
        addColumns:
          from: delivered_once
          columns:
            - {name: happened, expression: TRY_CAST(happened AS timestamp)}
            - {name: action, expression: lower(action)}
            - {name: campaign, expression: "nullif(lower(regexp_extract(url, 'utm_source=([^&]+)', 1)), '')"}
      - name: people
        where:
          from: typed
          filter: visitor IS NOT NULL AND happened IS NOT NULL AND NOT (coalesce(browser, '') ILIKE '%bot%')
      - name: with_previous
        window:
          from: people
          partitionBy: [visitor]
          orderBy: [happened, id]
          functions: [{expression: "lag(happened, 1)", alias: previous}]
      - name: in_visits
        addColumns:
          from: with_previous
          columns:
            - {name: starts, expression: "if(previous IS NULL OR happened > previous + INTERVAL 30 MINUTES, 1, 0)"}
            - name: visit_id
              expression: visitor || '-' || sum(starts) OVER (PARTITION BY visitor ORDER BY happened, id)
            - name: viewed
              expression: min(CASE WHEN action = 'view' THEN happened END) OVER (PARTITION BY visit_id)
            - name: carted
              expression: min(CASE WHEN action = 'cart' AND happened > viewed THEN happened END) OVER (PARTITION BY visit_id)
            - name: checked_out
              expression: min(CASE WHEN action = 'checkout' AND happened > carted THEN happened END) OVER (PARTITION BY visit_id)
      - name: grouped
        group:
          from: in_visits
          by: [visit_id]
          agg:
            - max(login) as login
            - min(happened) as started
            - unix_timestamp(max(happened)) - unix_timestamp(min(happened)) as duration
            - count(*) as hits
            - min_by(campaign, happened) FILTER (WHERE campaign IS NOT NULL) as campaign
            - >-
              CASE WHEN count_if(action = 'purchase' AND happened > checked_out) > 0 THEN 4
              WHEN count(checked_out) > 0 THEN 3 WHEN count(carted) > 0 THEN 2
              WHEN count(viewed) > 0 THEN 1 ELSE 0 END as depth
      - name: visits
        fillNa: {from: grouped, values: {campaign: direct}}
      - name: reached
        groupingSets:
          from: visits
          sets: [[]]
          agg:
            - count(*) as all_visits
            - count_if(depth >= 1) as s1_view
            - count_if(depth >= 2) as s2_cart
            - count_if(depth >= 3) as s3_checkout
            - count_if(depth >= 4) as s4_purchase
      - name: stages
        unpivot:
          from: reached
          ids: [all_visits]
          values: [s1_view, s2_cart, s3_checkout, s4_purchase]
          variableColumn: stage
          valueColumn: reached_by
      - name: rates
        select:
          from: stages
          columns:
            - stage
            - reached_by
            - round(reached_by / coalesce(lag(reached_by, 1) OVER (ORDER BY stage), all_visits), 3) as from_previous
      - name: funnel
        orderBy: {from: rates, columns: [stage]}
      - name: campaigns
        group:
          from: visits
          by: [campaign]
          agg: [count(*) as visit_count, "avg(if(depth = 4, 1, 0)) as conversion", median(duration) as median_duration]
    output:
      - {name: visits, format: json, path: out/visits.json}
      - {name: funnel, format: json, path: out/funnel.json}
      - {name: campaigns, format: json, path: out/campaigns.json}
  expect:
    out/visits.json:
      columns: ["visit_id", "login", "started", "duration", "hits", "campaign", "depth"]
      rows:
        - ["v1-1", "u17", "2025-04-07T09:00:00Z", 750, 4, "newsletter", 4]
        - ["v1-2", null, "2025-04-07T18:00:00Z", 0, 1, "direct", 1]
        - ["v2-1", null, "2025-04-07T09:05:00Z", 1800, 2, "search", 2]
        - ["v2-2", null, "2025-04-07T10:05:01Z", 0, 1, "direct", 1]
        - ["v3-1", null, "2025-04-07T23:50:00Z", 1500, 3, "social", 3]
        - ["v4-1", null, "2025-04-07T13:00:00Z", 360, 3, "direct", 1]
        - ["v5-1", "u23", "2025-04-07T20:00:00Z", 705, 5, "search", 4]
        - ["v6-1", null, "2025-04-07T21:00:00Z", 0, 1, "direct", 0]
    out/funnel.json:
      columns: ["stage", "reached_by", "from_previous"]
      ordered: true
      rows:
        - ["s1_view", 7, 0.875]
        - ["s2_cart", 4, 0.571]
        - ["s3_checkout", 3, 0.75]
        - ["s4_purchase", 2, 0.667]
    out/campaigns.json:
      columns: ["campaign", "visit_count", "conversion", "median_duration"]
      rows:
        - ["direct", 4, 0.0, 0.0]
        - ["newsletter", 1, 1.0, 750.0]
        - ["search", 2, 0.5, 1252.5]
        - ["social", 1, 0.0, 1500.0]
