# Files that some engine's own reader gets wrong. The Parquet files were written by PyArrow.

- name: nan-beside-one-number
  why: "Statistics leave out NaN, so they give one value for the whole column."
  files:
    t.parquet: {base64: "UEFSMRUGFSQVJFwVBBUAFQQVABUEFQASHBgIAAAAAAAA8D8YCAAAAAAAAPA/FgAoCAAAAAAAAPA/GAgAAAAAAADwPxERAAAABAEAAAAAAAD4fwAAAAAAAPA/FQQZLDUAGAZzY2hlbWEVAgAVCiUCGAF2ABYEGRwZHCYAHBUKGSUGABkYAXYVABYEFqwBFqwBJgg8GAgAAAAAAADwPxgIAAAAAAAA8D8WACgIAAAAAAAA8D8YCAAAAAAAAPA/EREAGRwVABUAFQIAPCkGGSYABAAAABasARYEJggWrAEAKCBwYXJxdWV0LWNwcC1hcnJvdyB2ZXJzaW9uIDI3LjAuMBkcHAAAAKwAAABQQVIx"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [v], rows: [["NaN"], [1.0]], ordered: true}

- name: nanoseconds-before-1970-are-cut
  why: "Reading files: the digits beyond the microsecond are dropped."
  files:
    t.parquet: {base64: "UEFSMRUGFRQVFFwVAhUAFQIVABUEFQASHBgIJPr///////8YCCT6////////FgAoCCT6////////GAgk+v///////xERAAAAAgEk+v///////xUEGSw1ABgGc2NoZW1hFQIAFQQlAhgBdmyMEhw8AAAAAAAWAhkcGRwmABwVBBklBgAZGAF2FQAWAhacARacASYIPBgIJPr///////8YCCT6////////FgAoCCT6////////GAgk+v///////xERABkcFQAVABUCADwpBhkmAAIAAAAWnAEWAiYIFpwBACggcGFycXVldC1jcHAtYXJyb3cgdmVyc2lvbiAyNy4wLjAZHBwAAAC1AAAAUEFSMQ=="}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet, options: {nanoseconds: drop}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [v], rows: [["1969-12-31T23:59:59.999998"]], ordered: true}

- name: int96-is-an-instant
  why: "Spark and Hive store instants so, also beyond the range of nanoseconds."
  files:
    t.parquet: {base64: "UEFSMRUGFRwVHFwVAhUAFQIVABUEFQASHAAAAAIBADa0VZROAAAs/lEAFQQZLDUAGAZzY2hlbWEVAgAVBiUCGAF2ABYCGRwZHCYAHBUGGSUGABkYAXYVABYCFkwWTCYISRwVABUAFQIAPCkGGSYAAgAAABZMFgImCBZMACggcGFycXVldC1jcHAtYXJyb3cgdmVyc2lvbiAyNy4wLjAZHBwAAAB6AAAAUEFSMQ=="}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [v], rows: [["9999-12-31T23:59:59Z"]], ordered: true}

- name: nested-keys-that-differ-in-case
  why: "Columns: `k` and `K` are two names."
  files:
    t.json: '{"c": {"k": 1, "K": 2}}'
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [c], rows: [[{k: 1, K: 2}]], ordered: true}
