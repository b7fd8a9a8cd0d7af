pipeline: staging.yaml
env: prod
tests:
  - name: a correction replaces the trip
    given:
      sent:
        - {trip: 1, seconds: 600, cents: 300, received: 1}
        - {trip: 1, seconds: 600, cents: 250, received: 2}
    expect:
      trips: [{trip: 1, cents: 250}]
  - name: a bike that is put back makes no trip
    given:
      corrected: [{trip: 1, seconds: 59}, {trip: 2, seconds: 60}]
    expect:
      trips: [{trip: 2}]
