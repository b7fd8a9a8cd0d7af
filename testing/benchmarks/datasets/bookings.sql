-- A ledger as a German spreadsheet saves it.
COPY (
    SELECT
        i AS booking_id,
        strftime(DATE '2023-01-01' + below(i, 1, 730)::INTEGER, '%d.%m.%Y') AS booked_on,
        full_name(i) AS payee,
        category_name(i) AS category,
        replace(price(i)::DECIMAL(10, 2)::VARCHAR, '.', ',') AS amount,
        pick(i, 2, ['0,19', '0,07', '0,00']) AS tax_rate
    FROM range(scaled(4000000)) t(i)
) TO 'bookings.csv' (HEADER, DELIMITER ';');
