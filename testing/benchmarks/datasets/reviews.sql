-- Reviews, of which every tenth has several lines.
COPY (
    SELECT
        i AS review_id,
        sku(hot_key(i, 1, product_count())) AS sku,
        1 + below(i, 2, 5) AS stars,
        'Bought in ' || city_name(i) || CASE WHEN chance(i, 3, 0.1) THEN E',\nand "as new".\n' ELSE '. ' END
            || 'Write to ' || coalesce(email_address(i), 'nobody') AS review
    FROM range(scaled(3000000)) t(i)
) TO 'reviews.csv' (HEADER);
