transformation:
  - {name: result, tail: {from: old, count: 1000}}
