-- Invoices as an American spreadsheet saves them.
COPY (
    SELECT
        i AS invoice_id,
        strftime(moment('2024-01-01', below(i, 1, 31000000)), '%-m/%-d/%Y %-I:%M %p') AS issued_at,
        strftime(DATE '2024-02-01' + below(i, 2, 365)::INTEGER, '%d-%b-%Y') AS due_on,
        city_name(i) AS city,
        format('{:,.2f}', price(i) * 40) AS amount
    FROM range(scaled(3000000)) t(i)
) TO 'invoices.csv' (HEADER);
