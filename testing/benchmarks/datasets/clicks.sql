-- A log of JSON lines, of which one in 10,000 was cut short.
COPY (
    SELECT CASE WHEN chance(i, 1, 0.0001) THEN left(line, 40) ELSE line END
    FROM (
        SELECT i, to_json({
            click_id: i, visitor: email_address(i), sku: sku(hot_key(i, 2, product_count())),
            country: country_code(i), millis: below(i, 3, 5000)
        })::VARCHAR AS line
        FROM range(scaled(2000000)) t(i)
    )
) TO 'clicks.jsonl' (FORMAT csv, HEADER false, QUOTE '', ESCAPE '');
