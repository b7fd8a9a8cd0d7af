-- A web server's log, in which times, contacts and payloads are still text.
COPY (
    WITH drawn AS (
        SELECT i, hot_key(i, 1, customer_count()) AS who, hot_key(i, 2, product_count()) AS product
        FROM range(scaled(6000000)) t(i)
    )
    SELECT
        i AS request_id,
        strftime(moment('2024-01-01', i * 365 * 86400 / scaled(6000000)), '%d/%m/%Y %H:%M:%S') AS received,
        strftime(moment('2024-01-02', below(i, 3, 365 * 86400)), '%b %d, %Y %I:%M %p') AS due,
        pick(i, 4, ['', ' ', '  ']) || given_name(who) || pick(i, 5, [' ', '  ']) || family_name(who) AS caller,
        sometimes(i, 6, 0.95, if(chance(i, 7, 0.1), upper(email_address(who)) || ' ', email_address(who))) AS email,
        format('({:03d}) {:03d}-{:04d}', 200 + below(who, 8, 700), below(who, 9, 1000), below(who, 10, 10000)) AS phone,
        to_json({
            action: favour(i, 11, ['view', 'search', 'click', 'buy']),
            device: {os: pick(i, 12, ['android', 'ios', 'linux', 'windows']), version: 8 + below(i, 13, 10)},
            sku: sku(product),
            millis: skewed(i, 14, 3000)
        })::VARCHAR AS payload
    FROM drawn
) TO 'requests.parquet' (COMPRESSION snappy);
