-- One kind of row, kept in four ways. `generate` gives a folder named *.delta its log.
CREATE MACRO shipments(n) AS TABLE
    SELECT
        i AS shipment_id,
        DATE '2024-01-01' + (i * 366 // scaled(n))::INTEGER AS sent_on,
        hot_key(i, 1, customer_count()) AS customer_id,
        favour(i, 2, ['post', 'courier', 'freight', 'pickup']) AS carrier,
        country_code(i) AS country,
        skewed(i, 3, 30000) AS grams,
        price(i) AS fee
    FROM range(scaled(n)) t(i);

COPY (SELECT *, month(sent_on) AS month FROM shipments(24000000))
TO 'shipments.delta' (FORMAT parquet, COMPRESSION snappy, PARTITION_BY month, OVERWRITE);

COPY (SELECT *, month(sent_on) AS month FROM shipments(12000000))
TO 'shipments_by_month' (FORMAT csv, HEADER, PARTITION_BY month, OVERWRITE);

COPY (SELECT *, shipment_id * 2000 // scaled(4000000) AS batch FROM shipments(4000000))
TO 'shipment_batches' (FORMAT csv, HEADER, PARTITION_BY batch, OVERWRITE);

COPY (FROM shipments(2000000)) TO 'shipments.jsonl.gz' (FORMAT json);
