-- The price of each page's product, from each moment at which it changed.
COPY (
    SELECT
        '/products/' || lower(sku(1 + i % product_count())) AS quoted_page,
        moment('2023-12-25', (i + fraction(i, 1) * 0.9) * 97 * 86400 / scaled(1000000))::TIMESTAMPTZ AS quoted_at,
        price(i) AS price
    FROM range(scaled(1000000)) t(i)
) TO 'quotes.parquet' (COMPRESSION snappy);
