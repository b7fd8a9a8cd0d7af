# XML with a rowTag.

- name: attributes-and-elements
  why: "Types follow the rules of CSV."
  files:
    t.xml: "<?xml version=\"1.0\"?>\n<all><note>x</note><list>\n<r id=\"1\"><zip>00501</zip><n> 2.5 </n><day>2024-01-31</day><s>a &amp; <![CDATA[<b>]]></s></r>\n<r id=\"2\"><zip>90210</zip><n/><s/></r></list></all>"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["_id", "zip", "n", "day", "s"], rows: [[1, "00501", 2.5, "2024-01-31", "a & <b>"], [2, "90210", null, null, ""]], ordered: true}

- name: structs-and-arrays
  why: "What repeats in one row is an array in all."
  files:
    t.xml: "<a><r><p c=\"EUR\">3</p><i><k>1</k></i></r><r><p>4</p><i><k>2</k></i><i><k>3</k></i></r></a>"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["p", "i"], rows: [[{"_VALUE": 3, "_c": "EUR"}, [{"k": 1}]], [{"_VALUE": 4, "_c": null}, [{"k": 2}, {"k": 3}]]], ordered: true}

- name: types-over-all-files
  why: "One file alone would give others."
  files:
    d/a.xml: "<a><r><n>1</n><t>x</t></r></a>"
    d/b.xml.gz: {base64: "H4sIAAAAAAACA7NJtLMpsrPJszPUM7XRz7OzKbGrtNEvAdFVYFofKKufaAcAcUKPmygAAAA="}
    d/c.xml: "<a/>"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: d, options: {rowTag: r}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["n", "t"], rows: [[1.0, ["x"]], [1.5, ["y", "z"]]], ordered: true}

- name: namespaces-and-nil
  why: "Prefixes may be dropped."
  files:
    t.xml: "<n:a xmlns:n=\"urn:n\" xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\"><n:r n:k=\"a\"><n:s xsi:nil=\"true\"/></n:r><n:r n:k=\"b\"><n:s>x</n:s></n:r></n:a>"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r, ignoreNamespace: true, attributePrefix: ""}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["k", "s"], rows: [["a", null], ["b", "x"]], ordered: true}

- name: names-that-differ-in-case
  why: "They are two fields."
  files:
    t.xml: "<r><id>1</id><ID>2</ID></r>"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r, inferSchema: false}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "ID"], rows: [["1", "2"]], ordered: true}

- name: declared-types
  why: "An absent element is NULL."
  files:
    t.xml: "<a><r><p>1.50</p><t>x</t><ok>1</ok><d>31.01.2024</d></r></a>"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r, schema: "p decimal(4,2), t array<string>, ok boolean, d date, other long", dateFormat: dd.MM.yyyy}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["p", "t", "ok", "d", "other"], rows: [[1.5, ["x"], true, "2024-01-31", null]], ordered: true}

- name: misspelt-declared-column
  why: "It would be NULL throughout."
  files:
    t.xml: "<a><r><price>1</price></r></a>"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r, schema: "prize long"}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["did you mean `price`"]
  absent: ["out.json"]

- name: repeated-element-that-is-declared-single
  why: "One of its values would be lost."
  files:
    t.xml: "<a>\n<r><n>1</n></r>\n<r><n>2</n><n>3</n></r>\n<r><n>x</n></r></a>"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r, schema: "n long"}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["line 3", "array"]
  absent: ["out.json"]

- name: bad-rows-dropped
  why: "As for JSON."
  files:
    t.xml: "<a>\n<r><n>1</n></r>\n<r><n>2</n><n>3</n></r>\n<r><n>x</n></r></a>"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r, schema: "n long", mode: DROPMALFORMED}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["n"], rows: [[1]], ordered: true}
  says: ["dropped 2 rows"]

- name: nearly-typed-column
  why: "Its order as text would be wrong."
  files:
    t.xml: "<a><r><n>9</n></r>\n<r><n>open</n></r><r><n>120</n></r></a>"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r}}
    transformation:
      - {name: u, select: {from: t, columns: ["max(n) as most"]}}
    output:
      - {name: u, format: json, path: out.json}
  error: E-X-DATA
  says: ["`open` on line 2"]
  absent: ["out.json"]

- name: no-row-tag
  why: "It is not guessed."
  files:
    t.xml: "<a><row><n>1</n></row><row><n>2</n></row></a>"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-FIELD
  says: ["rowTag: row"]
  absent: ["out.json"]

- name: wrong-row-tag
  why: "It would give no rows."
  files:
    t.xml: "<a><row><n>1</n></row><row><n>2</n></row></a>"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r, schema: "n long"}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["rowTag: row"]
  absent: ["out.json"]

- name: no-rows
  why: "An empty export is no mistake."
  files:
    t.xml: "<a><made>today</made><list/></a>"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r, schema: "n long"}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["n"], rows: [], ordered: true}

- name: declared-encoding
  why: "The file names it."
  files:
    t.xml: {base64: "PD94bWwgdmVyc2lvbj0iMS4wIiBlbmNvZGluZz0iSVNPLTg4NTktMSI/PjxyPjxzPlpv6zwvcz48L3I+"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["s"], rows: [["Zoë"]], ordered: true}

- name: bytes-that-are-not-utf-8
  why: "None is replaced."
  files:
    t.xml: {base64: "PHI+CjxzPlpv6zwvcz48L3I+"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["line 2", "encoding"]
  absent: ["out.json"]

- name: cut-short
  why: "Its first row is whole."
  files:
    t.xml: "<a><r><n>1</n></r>\n<r><n>2</n></r>"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r, mode: PERMISSIVE}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["line 2"]
  absent: ["out.json"]

- name: own-entities
  why: "They are expanded, and an outside DTD is not fetched."
  files:
    t.xml: "<!DOCTYPE r SYSTEM \"t.dtd\" [<!ENTITY co \"Acme\">]><r><s>&co; Ltd</s></r>"
    t.dtd: "<!ATTLIST r leak CDATA \"hidden\">"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["s"], rows: [["Acme Ltd"]], ordered: true}

- name: external-entity
  why: "No other file is read."
  files:
    t.xml: "<!DOCTYPE r [<!ENTITY x SYSTEM \"other.txt\">]><r><s>&x;</s></r>"
    other.txt: "hidden"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["external entity"]
  never_says: ["hidden"]
  absent: ["out.json"]

- name: external-parameter-entity
  why: "No other file is read."
  files:
    t.xml: "<!DOCTYPE r [<!ENTITY % p SYSTEM \"t.dtd\">%p;]><r><s>&x;</s></r>"
    t.dtd: "<!ENTITY x \"hidden\">"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  never_says: ["hidden"]
  absent: ["out.json"]

- name: entities-that-multiply
  why: "Ten to the ninth."
  files:
    t.xml: "<!DOCTYPE r [<!ENTITY e0 \"ha\"><!ENTITY e1 \"&e0;&e0;&e0;&e0;&e0;&e0;&e0;&e0;&e0;&e0;\"><!ENTITY e2 \"&e1;&e1;&e1;&e1;&e1;&e1;&e1;&e1;&e1;&e1;\"><!ENTITY e3 \"&e2;&e2;&e2;&e2;&e2;&e2;&e2;&e2;&e2;&e2;\"><!ENTITY e4 \"&e3;&e3;&e3;&e3;&e3;&e3;&e3;&e3;&e3;&e3;\"><!ENTITY e5 \"&e4;&e4;&e4;&e4;&e4;&e4;&e4;&e4;&e4;&e4;\"><!ENTITY e6 \"&e5;&e5;&e5;&e5;&e5;&e5;&e5;&e5;&e5;&e5;\"><!ENTITY e7 \"&e6;&e6;&e6;&e6;&e6;&e6;&e6;&e6;&e6;&e6;\"><!ENTITY e8 \"&e7;&e7;&e7;&e7;&e7;&e7;&e7;&e7;&e7;&e7;\"><!ENTITY e9 \"&e8;&e8;&e8;&e8;&e8;&e8;&e8;&e8;&e8;&e8;\">]><r><s>&e9;</s></r>"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-LIMIT
  absent: ["out.json"]

- name: an-error-is-no-empty-export
  why: "It would give no rows."
  files:
    t.xml: "<error>denied</error>"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r, schema: "n long"}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["`error`"]
  absent: ["out.json"]

- name: a-soap-fault-is-no-empty-export
  why: "It would give no rows."
  files:
    t.xml: "<s:Envelope xmlns:s='u'><s:Body><s:Fault><faultstring>no</faultstring></s:Fault></s:Body></s:Envelope>"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r, schema: "n long"}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["`Fault`"]
  absent: ["out.json"]

- name: a-web-page-is-no-empty-export
  why: "It would give no rows."
  files:
    t.xml: "<html><body>Log in</body></html>"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r, schema: "n long"}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["`html`"]
  absent: ["out.json"]

- name: no-rows-and-no-errors
  why: "An empty list of errors tells of none."
  files:
    t.xml: "<a><errors/><error>0</error><list/></a>"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r, schema: "n long"}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["n"], rows: []}

- name: decimal-mark-from-another-field
  why: "As in CSV, the other numbers show what the point of 1.200 means."
  files:
    t.xml: "<a><r><pieces>1.200</pieces><sum net=\"2.400,50\"/></r></a>"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [pieces, sum], rows: [[1200, {_net: 2400.5}]]}

- name: declared-column-without-its-prefix
  why: "It would be NULL throughout."
  files:
    t.xml: "<a xmlns:dc=\"urn:dc\"><r><dc:id>1</dc:id></r></a>"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r, schema: "id long"}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["did you mean `dc:id`"]
  absent: ["out.json"]

- name: declared-column-in-two-spellings
  why: "The values of one would be lost."
  files:
    t.xml: "<a><r><Id>1</Id></r><r><id>2</id></r></a>"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r, schema: "id long"}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["has both `id` and `Id`"]
  absent: ["out.json"]

- name: row-within-a-row
  why: "It is a field of the outer one."
  files:
    t.xml: "<a><r><id>1</id><r><id>2</id></r></r></a>"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: xml, path: t.xml, options: {rowTag: r}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: [id, r], rows: [[1, {id: 2}]]}
