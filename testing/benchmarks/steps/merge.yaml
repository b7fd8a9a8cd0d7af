transformation:
  - name: result
    merge:
      target: old
      source: new
      on: [old.id = new.id]
      whenMatched: [{action: update, star: true}]
      whenNotMatched: [{action: insert, star: true}]
