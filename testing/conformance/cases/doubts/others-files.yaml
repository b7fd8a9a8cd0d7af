# Folders in which other programs have files too. Model-written.

- name: uncommitted-parts-of-a-stream-are-not-read
  why: "A killed batch is written again, so its rows would count twice."
  files:
    in/_spark_metadata/0: "v1\n{\"path\":\"file:///in/k=1/part-00000-11111111-1111-1111-1111-111111111111.c000.json\",\"action\":\"add\"}\n"
    in/k=1/part-00000-11111111-1111-1111-1111-111111111111.c000.json: "{\"id\":1}\n"
    in/k=1/part-00000-22222222-2222-2222-2222-222222222222.c000.json: "{\"id\":1}\n{\"i"
    in/k=1/added.json: "{\"id\":2}\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: in}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, k], rows: [[1, 1], [2, 1]]}

- name: overwrite-removes-only-hadoops-checksums
  why: "Those are hidden. Any other file of that extension is someone's own."
  files:
    t.csv: "1\n"
    out/.part-00000.csv.crc: "x"
    out/sums.crc: "mine"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.csv}
    output:
      - {name: t, format: csv, path: out, mode: overwrite}
  error: E-X-PATH
  says: [sums.crc]
  unchanged: [out/sums.crc]
