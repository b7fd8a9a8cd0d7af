-- `t` has a column of each kind, with a NULL in one row of a hundred, so that no engine can count without computing.
CREATE MACRO mostly(i, salt, x) AS sometimes(i, salt, 0.99, x);
CREATE MACRO instant(i, salt) AS moment('2015-01-01', below(i, salt, 315360000));
CREATE MACRO numbers(i, salt) AS [below(i, salt + n, 20) FOR n IN range(1 + below(i, salt, 6))];
CREATE MACRO stamp(i) AS instant(i, 20);

CREATE VIEW t AS SELECT
    i AS id,
    below(i, 1, 1000) AS g,
    below(i, 2, getvariable('rows') // 10) AS k,
    mostly(i, 3, below(i, 4, 2000000) - 500000) AS n,
    mostly(i, 5, 1 + below(i, 6, 12))::INTEGER AS m,
    mostly(i, 7, fraction(i, 8) * 1000) AS x,
    mostly(i, 9, 0.5 + fraction(i, 10)) AS y,
    mostly(i, 11, price(i))::DECIMAL(12, 2) AS price,
    mostly(i, 12, below(i, 13, 30) / 100)::DECIMAL(12, 2) AS rate,
    mostly(i, 14, chance(i, 15, 0.5)) AS flag,
    mostly(i, 16, email_address(i)) AS s,
    mostly(i, 17, pick(i, 18, ['', '', '', ' ']) || full_name(i) || ' ' || i % 9973) AS name,
    tier_name(i) AS tier,
    mostly(i, 19, stamp(i))::TIMESTAMPTZ AS ts,
    mostly(i, 21, instant(i, 22))::DATE AS d,
    mostly(i, 23, instant(i, 24))::DATE AS e,
    mostly(i, 25, strftime(stamp(i), '%Y-%m-%d %H:%M:%S')) AS iso,
    mostly(i, 26, strftime(stamp(i), '%d/%m/%Y %H:%M:%S')) AS dmy,
    mostly(i, 27, strftime(stamp(i), '%d/%b/%Y:%H:%M:%S +0100')) AS logged,
    mostly(i, 28, strftime(stamp(i), '%Y-%m-%d')) AS isoday,
    mostly(i, 29, strftime(stamp(i), '%-m/%-d/%Y')) AS usday,
    mostly(i, 30, below(i, 31, 2000000)::VARCHAR) AS digits,
    mostly(i, 32, (below(i, 33, 2000000) / 100)::VARCHAR) AS amount,
    mostly(i, 34, to_base64(encode(email_address(i)))) AS coded,
    mostly(i, 35, numbers(i, 40)) AS a,
    mostly(i, 36, numbers(i, 50)) AS b,
    mostly(i, 37, [tier_name(i), category_name(i)]) AS words,
    mostly(i, 38, MAP {'p': i, 'q': i % 7}) AS dict,
    mostly(i, 39, {'p': i, 'q': tier_name(i)}) AS rec,
    mostly(i, 60, {'id': i, 'user': {'name': full_name(i), 'tier': tier_name(i)}, 'total': price(i),
        'tags': numbers(i, 40)}::JSON::VARCHAR) AS j
FROM range(getvariable('rows')) t(i);

-- The steps read these narrow tables. Half of the ids of `new` are in `old`, and a key has about ten rows in each.
CREATE MACRO narrow(first, count) AS TABLE SELECT
    i AS id,
    below(i, 1, 1000) AS g,
    below(i, 2, count // 10) AS k,
    mostly(i + first, 3, below(i + first, 4, 1000)) AS v,
    tier_name(i) AS tier,
    instant(i + first, 5)::TIMESTAMPTZ AS ts,
    NULL::TIMESTAMPTZ AS until,
    true AS live
FROM range(first, first + count) t(i);
CREATE VIEW old AS FROM narrow(0, getvariable('rows'));
CREATE VIEW new AS FROM narrow(getvariable('rows') // 2, getvariable('rows'));
