transformation:
  - {name: own, where: {from: new, filter: new.key = old.key}}
  - {name: latest, orderBy: {from: own, columns: [{column: moment, direction: desc}]}}
  - {name: top, limit: {from: latest, count: 1}}
  - {name: result, lateralJoin: {left: old, right: top}}
