environments:
  dev: {OUT: out/dev, SHORTEST: 0}
  prod: {OUT: out/prod, SHORTEST: 60}

functions:
  euros: "cents -> round(cents / 100, 2)"
  minutes: "seconds -> round(seconds / 60, 1)"
  euros_per_hour: "(cents, seconds) -> euros(sum(cents) * 3600 / sum(seconds))"
