SELECT day, count(*) AS trips, euros(sum(cents)) AS revenue
FROM trips
GROUP BY day
