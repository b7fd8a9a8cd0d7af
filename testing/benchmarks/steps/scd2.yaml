transformation:
  - name: result
    scd2:
      current: old
      incoming: new
      keyColumns: [id]
      trackColumns: [value]
      startDateColumn: since
      endDateColumn: until
      currentFlagColumn: live
