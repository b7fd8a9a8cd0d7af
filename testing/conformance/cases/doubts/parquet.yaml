# Parquet values that reading would change, and their harmless neighbours. Model-written, with files made by PyArrow.

- name: nanoseconds-would-be-cut
  why: Two events would become one instant.
  files:
    t.parquet: {base64: UEFSMRUEFSAVJEwVBBUAEgAAEDwBACo2/pyXFwIAKjb+nJcXFQYVChUKXBUEFQAVBBUQFQQVABIcAAAABAEBAwIVBBksNQAYBnNjaGVtYRUCABUEJQIYAmF0bIwSHDwAAAAAABYEGRwZHCYAHBUEGTUABhAZGAJhdBUCFgQWdhZ6JkgmCCksFQQVABUCABUAFRAVAgA8KQYZJgAEAAAAFnYWBCYIFnoAKCBwYXJxdWV0LWNwcC1hcnJvdyB2ZXJzaW9uIDI3LjAuMBkcHAAAAI8AAABQQVIx}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: [nanoseconds]
  absent: [out.json]

- name: nanosecond-type-without-nanoseconds
  why: As pandas writes it; nothing is lost, so nothing is said.
  files:
    t.parquet: {base64: UEFSMRUEFRAVFEwVAhUAEgAACBwAACo2/pyXFxUGFQoVClwVAhUAFQIVEBUEFQASHAAAAAIBAQIAFQQZLDUAGAZzY2hlbWEVAgAVBCUCGAJhdGyMERw8AAAAAAAWAhkcGRwmABwVBBk1AAYQGRgCYXQVAhYCFmYWaiY4JggpLBUEFQAVAgAVABUQFQIAPCkGGSYAAgAAABZmFgImCBZqACggcGFycXVldC1jcHAtYXJyb3cgdmVyc2lvbiAyNy4wLjAZHBwAAACPAAAAUEFSMQ==}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    output:
      - {name: t, format: json, path: out.json}
  args: [run, pipeline.yaml, --warnings-as-errors]
  expect:
    out.json: {columns: [at], rows: [['2023-11-14T22:13:20Z']]}

- name: decimal-beyond-38-digits
  why: No digit is lost.
  files:
    t.parquet: {base64: UEFSMRUEFSoVLkwVAhUAEgAAFVAAAAABas6Qrf9V6zQjeZVW6JCgOhQVBhUKFQpcFQIVABUCFRAVBBUAEhwAAAACAQECABUEGSw1ABgGc2NoZW1hFQIAFQ4VKhUCGAF4JQoVABVkLFwVABVkAAAAFgIZHBkcJgAcFQ4ZNQAGEBkYAXgVAhYCFoABFoQBJlImCCksFQQVABUCABUAFRAVAgA8KQYZJgACAAAAFoABFgImCBaEAQAoIHBhcnF1ZXQtY3BwLWFycm93IHZlcnNpb24gMjcuMC4wGRwcAAAAmAAAAFBBUjE=}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    output:
      - {name: t, format: json, path: out.json}
  error: [E-X-DATA, E-X-UNSUPPORTED]
  says: ['38']
  absent: [out.json]

- name: nanoseconds-in-an-unused-column
  why: "Nothing that the pipeline uses is changed."
  files:
    t.parquet: {base64: UEFSMRUGFRQVFFwVAhUAFQIVABUEFQASHAAAAAIBAQAAAAAAAAAVBhUUFRRcFQIVABUCFQAVBBUAEhwAAAACARXNhT3+nJcXFQQZPDUAGAZzY2hlbWEVBAAVBCUCGAJpZAAVBCUCGAJhdGyMEhw8AAAAAAAWAhkcGSwmABwVBBklBgAZGAJpZBUCFgIWRBZEJghJHBUAFQAVAgA8KQYZJgACAAAAJgAcFQQZJQYAGRgCYXQVAhYCFkQWRCZMSRwVABUAFQIAPCkGGSYAAgAAABaIARYCJggWiAEAKCBwYXJxdWV0LWNwcC1hcnJvdyB2ZXJzaW9uIDI3LjAuMBksHAAAHAAAAL4AAABQQVIx}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    transformation:
      - {name: s, select: {from: t, columns: [id]}}
    output:
      - {name: s, format: json, path: out.json}
  args: [run, pipeline.yaml, --warnings-as-errors]
  expect:
    out.json: {columns: [id], rows: [[1]]}

- name: nanoseconds-that-are-only-counted
  why: "A column is used although no output has it."
  files:
    t.parquet: {base64: UEFSMRUGFRQVFFwVAhUAFQIVABUEFQASHAAAAAIBAQAAAAAAAAAVBhUUFRRcFQIVABUCFQAVBBUAEhwAAAACARXNhT3+nJcXFQQZPDUAGAZzY2hlbWEVBAAVBCUCGAJpZAAVBCUCGAJhdGyMEhw8AAAAAAAWAhkcGSwmABwVBBklBgAZGAJpZBUCFgIWRBZEJghJHBUAFQAVAgA8KQYZJgACAAAAJgAcFQQZJQYAGRgCYXQVAhYCFkQWRCZMSRwVABUAFQIAPCkGGSYAAgAAABaIARYCJggWiAEAKCBwYXJxdWV0LWNwcC1hcnJvdyB2ZXJzaW9uIDI3LjAuMBksHAAAHAAAAL4AAABQQVIx}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    transformation:
      - {name: s, group: {from: t, by: [id], agg: ["count(DISTINCT at) as n"]}}
    output:
      - {name: s, format: json, path: out.json}
  error: E-X-DATA
  says: ["`at`", "123456789", "nanoseconds: drop"]
  absent: [out.json]

- name: nanoseconds-of-a-nested-time
  why: "Times of day and the parts of nested values count too."
  files:
    t.parquet: {base64: UEFSMRUGFRgVGFwVAhUAFQIVABUEFQQSHAAAAAIAAgTpAwAAAAAAABUEGVw1ABgGc2NoZW1hFQIANQIYAXYVAhUGTDwAAAA1BBgEbGlzdBUCADUCGAdlbGVtZW50FQIAFQQlAhgBY2x8Ehw8AAAAAAAWAhkcGRwmABwVBBklBgAZSAF2BGxpc3QHZWxlbWVudAFjFQIWAhZIFkgmCEkcFQAVABUCADwpJgIAGVYAAAAAAgAAABZIFgImCBZIACggcGFycXVldC1jcHAtYXJyb3cgdmVyc2lvbiAyNy4wLjAZHBwAAAC+AAAAUEFSMQ==}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["`v`", "nanoseconds: drop"]
  absent: [out.json]

- name: int96-with-nanoseconds-in-a-later-file
  why: "Every engine cuts INT96 as it reads it."
  files:
    in/a.parquet: {base64: UEFSMRUGFRwVHFwVBBUCFQQVABUEFQASHAAAAAMBAMrwesJIAABniiUAFQQZLDUAGAZzY2hlbWEVAgAVBiUCGAJhdAAWBBkcGRwmABwVBhklBgAZGAJhdBUCFgQWTBZMJghJHBUAFQAVAgA8KQYZJgICAAAAFkwWBCYIFkwAKCBwYXJxdWV0LWNwcC1hcnJvdyB2ZXJzaW9uIDI3LjAuMBkcHAAAAHwAAABQQVIx}
    in/b.parquet: {base64: UEFSMRUGFUwVQFwVCBUCFQgVABUEFQARHAAAAAMOJCwAyvB6wkgAAGeKJQAuDAAsFc3wesJIAABniiUAFQQZLDUAGAZzY2hlbWEVAgAVBiUCGAJhdAAWCBkcGRwmABwVBhklBgAZGAJhdBUCFggWfBZwJghJHBUAFQAVAgA8KQYZJgIGAAAAFnwWCCYIFnAAKCBwYXJxdWV0LWNwcC1hcnJvdyB2ZXJzaW9uIDI3LjAuMBkcHAAAAHwAAABQQVIx}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: in}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["b.parquet", "2023-11-14T22:13:20.123456789Z", "nanoseconds: drop"]
  absent: [out.json]

- name: int96-nanoseconds-are-dropped-if-asked
  why: "They are cut towards the past."
  files:
    t.parquet: {base64: UEFSMRUGFTgVOFwVBBUAFQIVABUEFQQSHAAAAAMCBAMVzfB6wkgAAGeKJQD//06RlE4AAIs9JQAVBBlMNQAYBnNjaGVtYRUCADUCGAF2FQIVBkw8AAAANQQYBGxpc3QVAgAVBiUCGAdlbGVtZW50ABYCGRwZHCYAHBUGGSUGABk4AXYEbGlzdAdlbGVtZW50FQIWBBZoFmgmCEkcFQAVABUCADwpJgICGUYAAAAEAAAAFmgWAiYIFmgAKCBwYXJxdWV0LWNwcC1hcnJvdyB2ZXJzaW9uIDI3LjAuMBkcHAAAAKoAAABQQVIx}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet, options: {nanoseconds: drop}}
    output:
      - {name: t, format: json, path: out.json}
  args: [run, pipeline.yaml, --warnings-as-errors]
  expect:
    out.json: {columns: [v], rows: [[["2023-11-14T22:13:20.123456Z", "1969-12-31T23:59:59.999999Z"]]]}

- name: nested-int96-is-an-instant
  why: "It has one type and value on every backend, beyond the range of nanoseconds too."
  files:
    t.parquet: {base64: UEFSMRUGFSAVIFwVAhUAFQIVABUEFQQSHAAAAAIAAgMIulHvYgMAACz+UQAVBhUcFRxcFQIVABUCFQAVBBUAEhwAAAACAgi6Ue9iAwAALP5RABUGFRIVElwVAhUAFQIVABUEFQQSHAAAAAIAAgIBAAAAaxUGFSAVIFwVAhUAFQIVABUEFQQSHAAAAAIAAgMIulHvYgMAACz+UQAVBBmsNQAYBnNjaGVtYRUGADUCGAFsFQIVBkw8AAAANQQYBGxpc3QVAgAVBiUCGAdlbGVtZW50ADUCGAFzFQIAFQYlAhgBYQA1AhgBbRUCFQJMLAAAADUEGAlrZXlfdmFsdWUVBAAVDCUAGANrZXklAEwcAAAAFQYlAhgFdmFsdWUAFgIZHBlMJgAcFQYZJQYAGTgBbARsaXN0B2VsZW1lbnQVAhYCFlAWUCYISRwVABUAFQIAPCkmAgAZRgAAAAIAAAAmABwVBhklBgAZKAFzAWEVAhYCFkwWTCZYSRwVABUAFQIAPCkGGTYAAAIAAAAmABwVDBklBgAZOAFtCWtleV92YWx1ZQNrZXkVAhYCFkIWQiakAUkcFQAVABUCADwWAhkmAgAZNgAAAgAAACYAHBUGGSUGABk4AW0Ja2V5X3ZhbHVlBXZhbHVlFQIWAhZQFlAm5gFJHBUAFQAVAgA8KSYCABlGAAAAAgAAABauAhYCJggWrgIAKCBwYXJxdWV0LWNwcC1hcnJvdyB2ZXJzaW9uIDI3LjAuMBlMHAAAHAAAHAAAHAAAAKkBAABQQVIx}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    transformation:
      - {name: s, select: {from: t, columns: ["typeof(l) as type", l, s, m]}}
    output:
      - {name: s, format: json, path: out.json}
  args: [run, pipeline.yaml, --warnings-as-errors]
  expect:
    out.json: {columns: [type, l, s, m], rows: [["array<timestamp>", ["9999-12-31T01:02:03.456789Z"], {"a": "9999-12-31T01:02:03.456789Z"}, {"k": "9999-12-31T01:02:03.456789Z"}]]}

- name: nested-decimal-beyond-38-digits
  why: "A part of a value counts too."
  files:
    t.parquet: {base64: UEFSMRUGFRQVFFwVAhUAFQIVABUEFQASHAAAAAIBAQAAAAAAAAAVBhUyFRhcFQIVABUCFQAVBBUEERwAAAACAAIDFQAASgEAAH0VBBlcNQAYBnNjaGVtYRUEABUEJQIYAmlkADUCGAF4FQIVBkw8AAAANQQYBGxpc3QVAgAVDhUqFQIYB2VsZW1lbnQlChUEFWQsXBUEFWQAAAAWAhkcGSwmABwVBBklBgAZGAJpZBUCFgIWRBZEJghJHBUAFQAVAgA8KQYZJgACAAAAJgAcFQ4ZJQYAGTgBeARsaXN0B2VsZW1lbnQVAhYCFmIWSCZMSRwVABUAFQIAPCkmAgAZRgAAAAIAAAAWpgEWAiYIFowBACggcGFycXVldC1jcHAtYXJyb3cgdmVyc2lvbiAyNy4wLjAZLBwAABwAAADzAAAAUEFSMQ==}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-UNSUPPORTED
  says: ["`x`", "38"]
  never_says: [corrupt]
  absent: [out.json]

- name: decimal-of-38-digits
  why: "The widest that there is a type for."
  files:
    t.parquet: {base64: UEFSMRUGFSQVJFwVAhUAFQIVABUEFQASHAAAAAIBSztMqFqGxHoJiiI//////xUEGSw1ABgGc2NoZW1hFQIAFQ4VIBUCGAF4JQoVABVMLFwVABVMAAAAFgIZHBkcJgAcFQ4ZJQYAGRgBeBUCFgIWVBZUJghJHBUAFQAVAgA8KQYZJgACAAAAFlQWAiYIFlQAGRwYDEFSUk9XOnNjaGVtYRisAS8vLy8vM2dBQUFBUUFBQUFBQUFLQUF3QUJnQUZBQWdBQ2dBQUFBQUJCQUFNQUFBQUNBQUlBQUFBQkFBSUFBQUFCQUFBQUFFQUFBQVVBQUFBRUFBVUFBZ0FCZ0FIQUF3QUFBQVFBQkFBQUFBQUFBRUhFQUFBQUJ3QUFBQUVBQUFBQUFBQUFBRUFBQUI0QUFvQURBQUVBQUFBQ0FBS0FBQUFKZ0FBQUFBQkFBQT0AGCBwYXJxdWV0LWNwcC1hcnJvdyB2ZXJzaW9uIDI3LjAuMBkcHAAAAEoBAABQQVIx}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    transformation:
      - {name: s, select: {from: t, columns: ["cast(x as string) as x"]}}
    output:
      - {name: s, format: json, path: out.json}
  args: [run, pipeline.yaml, --warnings-as-errors]
  expect:
    out.json: {columns: [x], rows: [["99999999999999999999999999999999999999"]]}

- name: legacy-calendar-where-it-matters
  why: "Spark 2 means 1000-01-01 by this number."
  files:
    t.parquet: {base64: UEFSMRUGFRQVFFwVAhUAFQIVABUEFQASHBgIAQAAAAAAAAAYCAEAAAAAAAAAFgAoCAEAAAAAAAAAGAgBAAAAAAAAABERAAAAAgEBAAAAAAAAABUGFQwVDFwVAhUAFQIVABUEFQASHBgEGJj6/xgEGJj6/xYAKAQYmPr/GAQYmPr/EREAAAACARiY+v8VBBk8NQAYBnNjaGVtYRUEABUEJQIYAmlkABUCJQIYA2RheSUMTGwAAAAWAhkcGSwmABwVBBklBgAZGAJpZBUCFgIWnAEWnAEmCDwYCAEAAAAAAAAAGAgBAAAAAAAAABYAKAgBAAAAAAAAABgIAQAAAAAAAAAREQAZHBUAFQAVAgA8KQYZJgACAAAAJgAcFQIZJQYAGRgDZGF5FQIWAhZ0FnQmpAE8GAQYmPr/GAQYmPr/FgAoBBiY+v8YBBiY+v8REQAZHBUAFQAVAgA8KQYZJgACAAAAFpACFgImCBaQAgAZLBgYb3JnLmFwYWNoZS5zcGFyay52ZXJzaW9uGAUzLjUuMQAYH29yZy5hcGFjaGUuc3BhcmsubGVnYWN5RGF0ZVRpbWUYAAAYIHBhcnF1ZXQtY3BwLWFycm93IHZlcnNpb24gMjcuMC4wGSwcAAAcAAAAVAEAAFBBUjE=}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["`day`", "1000-01-06", "legacy", "calendar"]
  absent: [out.json]

- name: legacy-calendar-of-int96
  why: "Spark 3.0 still wrote INT96 so, and before 1900 its zones differ too."
  files:
    t.parquet: {base64: UEFSMRUGFRwVHFwVAhUAFQIVABUEFQASHAAAAAIBAAAAAAAAAAABSyQAFQQZLDUAGAZzY2hlbWEVAgAVBiUCGAJhdAAWAhkcGRwmABwVBhklBgAZGAJhdBUCFgIWTBZMJghJHBUAFQAVAgA8KQYZJgACAAAAFkwWAiYIFkwAGRwYGG9yZy5hcGFjaGUuc3BhcmsudmVyc2lvbhgFMy4wLjMAGCBwYXJxdWV0LWNwcC1hcnJvdyB2ZXJzaW9uIDI3LjAuMBkcHAAAAKAAAABQQVIx}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["`at`", "1800-01-01", "calendar"]
  absent: [out.json]

- name: legacy-calendar-without-statistics
  why: "The values are searched."
  files:
    t.parquet: {base64: UEFSMRUGFSQVJFwVBBUAFQQVABUEFQASHAAAAAQBAOA3OwFdAwAAgC8rQQr4/xUEGSw1ABgGc2NoZW1hFQIAFQQlAhgCYXQlFEyMERwsAAAAAAAWBBkcGRwmABwVBBklBgAZGAJhdBUCFgQWVBZUJghJHBUAFQAVAgA8KQYZJgAEAAAAFlQWBCYIFlQAGRwYGG9yZy5hcGFjaGUuc3BhcmsudmVyc2lvbhgFMi40LjgAGCBwYXJxdWV0LWNwcC1hcnJvdyB2ZXJzaW9uIDI3LjAuMBkcHAAAAKsAAABQQVIx}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["1899-01-01", "calendar"]
  absent: [out.json]

- name: legacy-calendar-where-it-does-not-matter
  why: "The calendars agree from 1582-10-15 on, and the zones from 1900."
  files:
    t.parquet: {base64: UEFSMRUGFQwVDFwVAhUAFQIVABUEFQASHBgEjdf9/xgEjdf9/xYAKASN1/3/GASN1/3/EREAAAACAY3X/f8VBhUUFRRcFQIVABUCFQAVBBUAEhwYCABgQ7fvJvj/GAgAYEO37yb4/xYAKAgAYEO37yb4/xgIAGBDt+8m+P8REQAAAAIBAGBDt+8m+P8VBhUMFQxcFQIVABUCFQAVBBUAEhwYBMYG9f8YBMYG9f8WACgExgb1/xgExgb1/xERAAAAAgHGBvX/FQQZTDUAGAZzY2hlbWEVBgAVAiUCGANkYXklDExsAAAAFQQlAhgCYXQlFEyMERwsAAAAAAAVAiUCGANvbGQlDExsAAAAFgIZHBk8JgAcFQIZJQYAGRgDZGF5FQIWAhZ0FnQmCDwYBI3X/f8YBI3X/f8WACgEjdf9/xgEjdf9/xERABkcFQAVABUCADwpBhkmAAIAAAAmABwVBBklBgAZGAJhdBUCFgIWnAEWnAEmfDwYCABgQ7fvJvj/GAgAYEO37yb4/xYAKAgAYEO37yb4/xgIAGBDt+8m+P8REQAZHBUAFQAVAgA8KQYZJgACAAAAJgAcFQIZJQYAGRgDb2xkFQIWAhZ0FnQmmAI8GATGBvX/GATGBvX/FgAoBMYG9f8YBMYG9f8REQAZHBUAFQAVAgA8KQYZJgACAAAAFoQDFgImCBaEAwAZLBgYb3JnLmFwYWNoZS5zcGFyay52ZXJzaW9uGAUzLjUuMQAYH29yZy5hcGFjaGUuc3BhcmsubGVnYWN5RGF0ZVRpbWUYAAAYIHBhcnF1ZXQtY3BwLWFycm93IHZlcnNpb24gMjcuMC4wGTwcAAAcAAAcAAAAvAEAAFBBUjE=}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    transformation:
      - {name: s, dropColumns: {from: t, columns: [old]}}
    output:
      - {name: s, format: json, path: out.json}
  args: [run, pipeline.yaml, --warnings-as-errors]
  expect:
    out.json: {columns: [day, at], rows: [["1582-10-15", "1900-01-01T00:00:00Z"]]}

- name: old-dates-of-spark-3
  why: "Its calendar is ours."
  files:
    t.parquet: {base64: UEFSMRUGFRQVFFwVAhUAFQIVABUEFQASHAAAAAIBAQAAAAAAAAAVBhUMFQxcFQIVABUCFQAVBBUAEhwAAAACARiY+v8VBBk8NQAYBnNjaGVtYRUEABUEJQIYAmlkABUCJQIYA2RheSUMTGwAAAAWAhkcGSwmABwVBBklBgAZGAJpZBUCFgIWRBZEJghJHBUAFQAVAgA8KQYZJgACAAAAJgAcFQIZJQYAGRgDZGF5FQIWAhY8FjwmTEkcFQAVABUCADwpBhkmAAIAAAAWgAEWAiYIFoABABkcGBhvcmcuYXBhY2hlLnNwYXJrLnZlcnNpb24YBTMuNS4xABggcGFycXVldC1jcHAtYXJyb3cgdmVyc2lvbiAyNy4wLjAZLBwAABwAAADhAAAAUEFSMQ==}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    output:
      - {name: t, format: json, path: out.json}
  args: [run, pipeline.yaml, --warnings-as-errors]
  expect:
    out.json: {columns: [id, day], rows: [[1, "1000-01-06"]]}

- name: arrow-duration-is-refused
  why: "As a bare number it would lose its unit."
  files:
    t.parquet: {base64: UEFSMRUGFRQVFFwVAhUAFQIVABUEFQASHAAAAAIBAQAAAAAAAAAVBhUUFRRcFQIVABUCFQAVBBUAEhwAAAACAdwFAAAAAAAAFQQZPDUAGAZzY2hlbWEVBAAVBCUCGAJpZAAVBCUCGAR0b29rABYCGRwZLCYAHBUEGSUGABkYAmlkFQIWAhZEFkQmCEkcFQAVABUCADwpBhkmAAIAAAAmABwVBBklBgAZGAR0b29rFQIWAhZEFkQmTEkcFQAVABUCADwpBhkmAAIAAAAWiAEWAiYIFogBABkcGAxBUlJPVzpzY2hlbWEY7AEvLy8vLzZnQUFBQVFBQUFBQUFBS0FBd0FCZ0FGQUFnQUNnQUFBQUFCQkFBTUFBQUFDQUFJQUFBQUJBQUlBQUFBQkFBQUFBSUFBQUJFQUFBQUJBQUFBTlQvLy84QUFBRVNFQUFBQUJ3QUFBQUVBQUFBQUFBQUFBUUFBQUIwYjI5ckFBQUFBQVFBQkFBRUFBQUFFQUFVQUFnQUJnQUhBQXdBQUFBUUFCQUFBQUFBQUFFQ0VBQUFBQndBQUFBRUFBQUFBQUFBQUFJQUFBQnBaQUFBQ0FBTUFBZ0FCd0FJQUFBQUFBQUFBVUFBQUFBPQAYIHBhcnF1ZXQtY3BwLWFycm93IHZlcnNpb24gMjcuMC4wGSwcAAAcAAAAuQEAAFBBUjE=}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-UNSUPPORTED
  says: ["`took`", "duration[ms]", "took long"]
  never_says: [corrupt]
  absent: [out.json]

- name: arrow-duration-that-is-unused
  why: "It stops nothing."
  files:
    t.parquet: {base64: UEFSMRUGFRQVFFwVAhUAFQIVABUEFQASHAAAAAIBAQAAAAAAAAAVBhUUFRRcFQIVABUCFQAVBBUAEhwAAAACAdwFAAAAAAAAFQQZPDUAGAZzY2hlbWEVBAAVBCUCGAJpZAAVBCUCGAR0b29rABYCGRwZLCYAHBUEGSUGABkYAmlkFQIWAhZEFkQmCEkcFQAVABUCADwpBhkmAAIAAAAmABwVBBklBgAZGAR0b29rFQIWAhZEFkQmTEkcFQAVABUCADwpBhkmAAIAAAAWiAEWAiYIFogBABkcGAxBUlJPVzpzY2hlbWEY7AEvLy8vLzZnQUFBQVFBQUFBQUFBS0FBd0FCZ0FGQUFnQUNnQUFBQUFCQkFBTUFBQUFDQUFJQUFBQUJBQUlBQUFBQkFBQUFBSUFBQUJFQUFBQUJBQUFBTlQvLy84QUFBRVNFQUFBQUJ3QUFBQUVBQUFBQUFBQUFBUUFBQUIwYjI5ckFBQUFBQVFBQkFBRUFBQUFFQUFVQUFnQUJnQUhBQXdBQUFBUUFCQUFBQUFBQUFFQ0VBQUFBQndBQUFBRUFBQUFBQUFBQUFJQUFBQnBaQUFBQ0FBTUFBZ0FCd0FJQUFBQUFBQUFBVUFBQUFBPQAYIHBhcnF1ZXQtY3BwLWFycm93IHZlcnNpb24gMjcuMC4wGSwcAAAcAAAAuQEAAFBBUjE=}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    transformation:
      - {name: s, select: {from: t, columns: [id]}}
    output:
      - {name: s, format: json, path: out.json}
  args: [run, pipeline.yaml, --warnings-as-errors]
  expect:
    out.json: {columns: [id], rows: [[1]]}

- name: arrow-duration-declared-as-its-count
  why: "The declaration settles it."
  files:
    t.parquet: {base64: UEFSMRUGFRQVFFwVAhUAFQIVABUEFQASHAAAAAIBAQAAAAAAAAAVBhUUFRRcFQIVABUCFQAVBBUAEhwAAAACAdwFAAAAAAAAFQQZPDUAGAZzY2hlbWEVBAAVBCUCGAJpZAAVBCUCGAR0b29rABYCGRwZLCYAHBUEGSUGABkYAmlkFQIWAhZEFkQmCEkcFQAVABUCADwpBhkmAAIAAAAmABwVBBklBgAZGAR0b29rFQIWAhZEFkQmTEkcFQAVABUCADwpBhkmAAIAAAAWiAEWAiYIFogBABkcGAxBUlJPVzpzY2hlbWEY7AEvLy8vLzZnQUFBQVFBQUFBQUFBS0FBd0FCZ0FGQUFnQUNnQUFBQUFCQkFBTUFBQUFDQUFJQUFBQUJBQUlBQUFBQkFBQUFBSUFBQUJFQUFBQUJBQUFBTlQvLy84QUFBRVNFQUFBQUJ3QUFBQUVBQUFBQUFBQUFBUUFBQUIwYjI5ckFBQUFBQVFBQkFBRUFBQUFFQUFVQUFnQUJnQUhBQXdBQUFBUUFCQUFBQUFBQUFFQ0VBQUFBQndBQUFBRUFBQUFBQUFBQUFJQUFBQnBaQUFBQ0FBTUFBZ0FCd0FJQUFBQUFBQUFBVUFBQUFBPQAYIHBhcnF1ZXQtY3BwLWFycm93IHZlcnNpb24gMjcuMC4wGSwcAAAcAAAAuQEAAFBBUjE=}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet, options: {schema: "took long"}}
    output:
      - {name: t, format: json, path: out.json}
  args: [run, pipeline.yaml, --warnings-as-errors]
  expect:
    out.json: {columns: [took], rows: [[1500]]}

- name: arrow-date64-is-a-date
  why: "Polars would make a timestamp of it."
  files:
    t.parquet: {base64: UEFSMRUGFQwVDFwVAhUAFQIVABUEFQASHAAAAAIBOEoAABUGFRAVEFwVAhUAFQIVABUEFQQSHAAAAAIAAgMAAAAAFQQZXDUAGAZzY2hlbWEVBAAVAiUCGAFkJQxMbAAAADUCGAFsFQIVBkw8AAAANQQYBGxpc3QVAgAVAiUCGAdlbGVtZW50JQxMbAAAABYCGRwZLCYAHBUCGSUGABkYAWQVAhYCFjwWPCYISRwVABUAFQIAPCkGGSYAAgAAACYAHBUCGSUGABk4AWwEbGlzdAdlbGVtZW50FQIWAhZAFkAmREkcFQAVABUCADwpJgIAGUYAAAACAAAAFnwWAiYIFnwAGRwYDEFSUk9XOnNjaGVtYRiMAi8vLy8vOEFBQUFBUUFBQUFBQUFLQUF3QUJnQUZBQWdBQ2dBQUFBQUJCQUFNQUFBQUNBQUlBQUFBQkFBSUFBQUFCQUFBQUFJQUFBQm9BQUFBQkFBQUFMRC8vLzhBQUFFTUZBQUFBQmdBQUFBRUFBQUFBUUFBQUJBQUFBQUJBQUFBYkFBQUFLVC8vLy9ZLy8vL0FBQUJDQkFBQUFBWUFBQUFCQUFBQUFBQUFBQUVBQUFBYVhSbGJRQUFBQURNLy8vL0VBQVVBQWdBQmdBSEFBd0FBQUFRQUJBQUFBQUFBQUVJRUFBQUFCZ0FBQUFFQUFBQUFBQUFBQUVBQUFCa0FBQUFCQUFFQUFRQUFBQT0AGCBwYXJxdWV0LWNwcC1hcnJvdyB2ZXJzaW9uIDI3LjAuMBksHAAAHAAAAAsCAABQQVIx}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    transformation:
      - {name: s, select: {from: t, columns: ["typeof(d) as type", d, l]}}
    output:
      - {name: s, format: json, path: out.json}
  args: [run, pipeline.yaml, --warnings-as-errors]
  expect:
    out.json: {columns: [type, d, l], rows: [["date", "2022-01-08", ["1970-01-01"]]]}

- name: byte-stream-split-numbers
  why: "Every backend has the encoding for numbers."
  files:
    t.parquet: {base64: UEFSMRUGFRQVFFwVBBUCFQQVEhUEFQASHAAAAAMBAAAAAAAA+D8VBhUUFRRcFQQVAhUEFRIVBBUAEhwAAAADAgAAAAAAAQAAFQQZPDUAGAZzY2hlbWEVBAAVCiUCGAFmABUEJQIYAW4AFgQZHBksJgAcFQoZJQYSGRgBZhUCFgQWRBZEJghJHBUAFRIVAgA8KQYZJgICAAAAJgAcFQQZJQYSGRgBbhUCFgQWRBZEJkxJHBUAFRIVAgA8KQYZJgICAAAAFogBFgQmCBaIAQAoIHBhcnF1ZXQtY3BwLWFycm93IHZlcnNpb24gMjcuMC4wGSwcAAAcAAAAsQAAAFBBUjE=}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    output:
      - {name: t, format: json, path: out.json}
  args: [run, pipeline.yaml, --warnings-as-errors]
  expect:
    out.json: {columns: [f, n], rows: [[1.5, null], [null, 1099511627776]]}

- name: encrypted-parquet
  why: "It is Parquet, and it is whole."
  files:
    t.parquet: {base64: UEFSRQABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4fICEiIyQlJickAAAAUEFSRQ==}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-UNSUPPORTED
  says: ["it is encrypted"]
  never_says: [corrupt]
  absent: [out.json]

- name: int96-without-nanoseconds-in-each-kind-of-page
  why: "The search for them misreads no page."
  files:
    in/snappy.parquet: {base64: UEFSMRUGFYAIFdABXBWgARVQFVAVABUqFRYRHAAAABWqqqqqqqqqqqqqFbu7u7u7u7u7u7u7u7u7u7u7u7u74AM0AMrwesJIAABniiUA6M0ZDATQ0RkMBLjVGQwEoNkZDASI3RkMBHDhGQwEWOUZDARA6RkM/mwA/mwA/mwA/mwA/mwAzmwAFQQZTDUAGAZzY2hlbWEVAgA1AhgBdhUCFQZMPAAAADUEGARsaXN0FQIAFQYlAhgHZWxlbWVudAAWUBkcGRwmABwVBhklBgAZOAF2BGxpc3QHZWxlbWVudBUCFqABFrYIFoYCJghJHBUAFQAVAgA8KSZQUBlGAABQUAAAABa2CBZQJggWhgIAKCBwYXJxdWV0LWNwcC1hcnJvdyB2ZXJzaW9uIDI3LjAuMBkcHAAAAK8AAABQQVIx}
    in/gzip.parquet: {base64: UEFSMRUEFdgBFYABTBUSFQASAAAfiwgAAAAAAAIDYzj1oeqQBwNDepcqw4uzCPaFiwj2jqsI9oKbCHbHXQS74CGCHfEUwXZ4iWADAHbZS4lsAAAAFQAVfBVcLBWgARUQFQYVBhwAAAAfiwgAAAAAAAID42ZgYBBdBQeiIO5uLICFW8AopIxD0Tm1HYkBAMffK+0+AAAAFQQZTDUAGAZzY2hlbWEVAgA1AhgBdhUCFQZMPAAAADUEGARsaXN0FQIAFQYlAhgHZWxlbWVudAAWUBkcGRwmABwVBhk1AAYQGTgBdgRsaXN0B2VsZW1lbnQVBBagARacAxakAiaoASYIKSwVBBUAFQIAFQAVEBUCADwpJlBQGUYAAFBQAAAAFpwDFlAmCBakAgAoIHBhcnF1ZXQtY3BwLWFycm93IHZlcnNpb24gMjcuMC4wGRwcAAAAugAAAFBBUjE=}
    in/zstd.parquet: {base64: UEFSMRUEFdgBFWhMFRIVABIAACi1L/0gbF0BAOAAyvB6wkgAAGeKJQDozdDRuNWg2YjdcOFY5UDpCAQHAAMMMMAAAwywFyUVBhVsFWxcFaABFVAVUBUQFSoVFhIcAAAAFaqqqqqqqqqqqqoVu7u7u7u7u7u7u7u7u7u7u7u7u7sECxAyVHYIIUNlhxAyVHYIIUNlhxAyFQQZTDUAGAZzY2hlbWEVAgA1AhgBdhUCFQZMPAAAADUEGARsaXN0FQIAFQYlAhgHZWxlbWVudAAWUBkcGRwmABwVBhk1AAYQGTgBdgRsaXN0B2VsZW1lbnQVDBagARaUAxakAiaOASYIKSwVBBUAFQIAFQAVEBUCADwpJlBQGUYAAFBQAAAAFpQDFlAmCBakAgAoIHBhcnF1ZXQtY3BwLWFycm93IHZlcnNpb24gMjcuMC4wGRwcAAAAugAAAFBBUjE=}
    in/lz4.parquet: {base64: UEFSMRUAFZAIFaIBLBWgARUAFQYVBhwAAABlCwAAABWqAQAQFQ8AH7sBAADmAMrwesJIAABniiUA6M0MACbQ0QwAJrjVDAAmoNkMACaI3QwAJnDhDAAmWOUMACZA6QwAD2wA/11QAGeKJQAVBBlMNQAYBnNjaGVtYRUCADUCGAF2FQIVBkw8AAAANQQYBGxpc3QVAgAVBiUCGAdlbGVtZW50ABZQGRwZHCYAHBUGGSUGABk4AXYEbGlzdAdlbGVtZW50FQ4WoAEWvAgWzgEmCEkcFQAVABUCADwpJlBQGUYAAFBQAAAAFrwIFlAmCBbOAQAoIHBhcnF1ZXQtY3BwLWFycm93IHZlcnNpb24gMjcuMC4wGRwcAAAArwAAAFBBUjE=}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: in}
    transformation:
      - {name: s, group: {from: t, by: ["size(v) as size"], agg: ["count(*) as n"]}}
    output:
      - {name: s, format: json, path: out.json}
  args: [run, pipeline.yaml, --warnings-as-errors]
  expect:
    out.json: {columns: [size, n], rows: [[2, 160]]}

- name: nan-beyond-the-statistics
  why: "pyarrow leaves NaN out of a column's least and greatest value."
  files:
    t.parquet: {base64: UEFSMRUGFTQVNFwVBhUAFQYVABUEFQASHBgIAAAAAAAAFEAYCAAAAAAAAPA/FgAoCAAAAAAAABRAGAgAAAAAAADwPxERAAAABgEAAAAAAAD4fwAAAAAAAPA/AAAAAAAAFEAVBhU0FTRcFQYVABUGFQAVBBUAEhwYCAAAAAAAABRAGAgAAAAAAAAUQBYAKAgAAAAAAAAUQBgIAAAAAAAAFEAREQAAAAYBAAAAAAAA+H8AAAAAAAAUQAAAAAAAABRAFQQZPDUAGAZzY2hlbWEVBAAVCiUCGAF4ABUKJQIYAXkAFgYZHBksJgAcFQoZJQYAGRgBeBUAFgYWvAEWvAEmCDwYCAAAAAAAABRAGAgAAAAAAADwPxYAKAgAAAAAAAAUQBgIAAAAAAAA8D8REQAZHBUAFQAVAgA8KQYZJgAGAAAAJgAcFQoZJQYAGRgBeRUAFgYWvAEWvAEmxAE8GAgAAAAAAAAUQBgIAAAAAAAAFEAWACgIAAAAAAAAFEAYCAAAAAAAABRAEREAGRwVABUAFQIAPCkGGSYABgAAABb4AhYGJggW+AIAKCBwYXJxdWV0LWNwcC1hcnJvdyB2ZXJzaW9uIDI3LjAuMBksHAAAHAAAABIBAABQQVIx}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    transformation:
      - {name: above, where: {from: t, filter: "x > 9 AND y <> 5"}}
      - {name: most, select: {from: t, columns: ["max(x) as x"]}}
    output:
      - {name: t, format: json, path: t.json}
      - {name: above, format: json, path: above.json}
      - {name: most, format: json, path: most.json}
  expect:
    t.json: {columns: [x, y], rows: [["NaN", "NaN"], [1.0, 5.0], [5.0, 5.0]]}
    above.json: {columns: [x, y], rows: [["NaN", "NaN"]]}
    most.json: {columns: [x], rows: [["NaN"]]}

- name: extremes-of-floats-without-nan
  why: "Statistics are only bounds. They cannot rule NaN out, and a least of 0.0 stands there as -0.0."
  files:
    t.parquet: {base64: UEFSMRUGFSQVJFwVBBUAFQQVABUEFQASHBgIAAAAAAAABEAYCAAAAAAAAACAFgAoCAAAAAAAAARAGAgAAAAAAAAAgBERAAAABAEAAAAAAAAAAAAAAAAAAARAFQYVJBUkXBUEFQAVBBUAFQQVABIcGAgAAAAAAAAcQBgIAAAAAAAA8D8WACgIAAAAAAAAHEAYCAAAAAAAAPA/EREAAAAEAgAAAAAAAPA/AAAAAAAAHEAVBBlMNQAYBnNjaGVtYRUEABUKJQIYAXgANQIYAXMVAgAVCiUCGAF2ABYEGRwZLCYAHBUKGSUGABkYAXgVABYEFqwBFqwBJgg8GAgAAAAAAAAEQBgIAAAAAAAAAIAWACgIAAAAAAAABEAYCAAAAAAAAACAEREAGRwVABUAFQIAPCkGGSYABAAAACYAHBUKGSUGABkoAXMBdhUAFgQWrAEWrAEmtAE8GAgAAAAAAAAcQBgIAAAAAAAA8D8WACgIAAAAAAAAHEAYCAAAAAAAAPA/EREAGRwVABUAFQIAPCkGGTYAAAQAAAAW2AIWBCYIFtgCACggcGFycXVldC1jcHAtYXJyb3cgdmVyc2lvbiAyNy4wLjAZLBwAABwAAAAdAQAAUEFSMQ==}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: parquet, path: t.parquet}
    transformation:
      - {name: own, select: {from: t, columns: ["max(x) as most", "string(min(x)) as least", "max(s.v) as nested"]}}
      - {name: native, sql: {dialect: native, views: [t], query: "SELECT max(x) AS most FROM t"}}
    output:
      - {name: own, format: json, path: own.json}
      - {name: native, format: json, path: native.json}
  expect:
    own.json: {columns: [most, least, nested], rows: [[2.5, "0.0", 7.0]]}
    native.json: {columns: [most], rows: [[2.5]]}
