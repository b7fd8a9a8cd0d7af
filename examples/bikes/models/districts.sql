SELECT district, minutes(avg(seconds)) AS minutes, euros_per_hour(cents, seconds) AS hourly
FROM trips JOIN stations ON station = id
GROUP BY district
ORDER BY district
