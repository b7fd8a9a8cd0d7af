-- Eighty columns: a key, a country, and 26 each of scores, prices and words.
COPY (
    WITH drawn AS (SELECT i, i * 26 + question AS n, question FROM range(scaled(800000)) t(i), range(26) q(question))
    SELECT i AS respondent_id, country_code(i) AS country, * EXCLUDE (i)
    FROM (
        PIVOT drawn ON 'q' || lpad(question::VARCHAR, 2, '0')
        USING first(below(n, 1, 11)) AS score, first(price(n)) AS spend, first(tier_name(n)) AS plan
        GROUP BY i
    )
    ORDER BY i
) TO 'survey.csv' (HEADER);
