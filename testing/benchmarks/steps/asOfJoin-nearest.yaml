transformation:
  - name: result
    asOfJoin: {left: old, right: new, leftAsOf: moment, rightAsOf: moment, on: [old.key = new.key], direction: nearest}
