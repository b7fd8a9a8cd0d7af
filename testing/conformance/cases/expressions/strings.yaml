# Model-written. String functions. Checked against Spark 4.1.2 (ANSI mode, UTC), through an equivalent expression where docs/semantics.md or the specification differs; error codes and type names follow those two.
table:
  columns:
    s: string
    uni: string
    german: string
    padded: string
    tabbed: string
    commas: string
    blank: string
    ns: string
    n: integer
    ni: integer
  rows:
    - - "Hello World"  # s
      - "añ😀日本"  # uni
      - "Straße"  # german
      - "  a b  "  # padded
      - "\t a\n"  # tabbed
      - "a,b,,c,"  # commas
      - ""  # blank
      - null  # ns
      - "3"  # n
      - null  # ni
expressions:
  - {expr: "concat(s, '!', blank, uni)", type: string, value: "Hello World!añ😀日本"}
  - {expr: "concat_ws('/', split(commas, ','))", type: string, value: "a/b//c/"}
  - {expr: "upper(german)", type: string, value: "STRASSE"}
  - {expr: "lower('ÀÉÎ ABC')", type: string, value: "àéî abc"}
  - {expr: "initcap('anne-marie o''neil 2nd élan')", type: string, value: "Anne-marie O'neil 2nd Élan", why: "only a space starts a word"}
  - {expr: "trim(padded)", type: string, value: "a b"}
  - {expr: "ltrim(padded)", type: string, value: "a b  "}
  - {expr: "rtrim(padded)", type: string, value: "  a b"}
  - {expr: "trim(tabbed)", type: string, value: "a", why: "§9.13.2: whitespace, not only spaces"}
  - {expr: "length(uni)", type: integer, value: 5, why: "code points, not bytes or UTF-16 units"}
  - {expr: "length(ns)", type: integer, value: null}
  - {expr: "substring(s, 7, 100)", type: string, value: "World"}
  - {expr: "substring(s, 0, n)", type: string, value: "Hel", why: "position 0 counts as 1"}
  - {expr: "substring(s, -5, n)", type: string, value: "Wor"}
  - {expr: "substring(s, -13, 4)", type: string, value: "He"}
  - {expr: "substring(s, n, -1)", type: string, value: ""}
  - {expr: "substring(uni, n, 2)", type: string, value: "😀日"}
  - {expr: "substring(s, ni, 2)", type: string, value: null}
  - {expr: "substring(s, 7)", type: string, value: "World"}
  - {expr: "substring(str => s, pos => 2, len => n)", type: string, value: "ell"}
  - {expr: "substring(s, len => 2, pos => n)", type: string, value: "ll"}
  - {expr: "substr(uni, -2)", type: string, value: "日本"}
  - {expr: "left(uni, n)", type: string, value: "añ😀"}
  - {expr: "left(s, -n)", type: string, value: ""}
  - {expr: "right(uni, n)", type: string, value: "😀日本"}
  - {expr: "right(s, -n)", type: string, value: ""}
  - {expr: "replace(s, blank, '-')", type: string, value: "Hello World"}
  - {expr: "replace(s, 'o', '$0')", type: string, value: "Hell$0 W$0rld"}
  - {expr: "replace(s, 'o', ns)", type: string, value: null}
  - {expr: "translate(s, 'lWo', 'L')", type: string, value: "HeLL rLd", why: "characters without a partner are removed"}
  - {expr: "translate(uni, 'ñ😀', 'n!')", type: string, value: "an!日本"}
  - {expr: "lpad(n, 5, '0')", type: string, value: "00003"}
  - {expr: "lpad(s, 5, '*')", type: string, value: "Hello", why: "a longer string is cut"}
  - {expr: "lpad(uni, 8, 'éx')", type: string, value: "éxéañ😀日本"}
  - {expr: "lpad(s, 13, blank)", type: string, value: "Hello World"}
  - {expr: "lpad(s, -1, '*')", type: string, value: ""}
  - {expr: "rpad(uni, 10, 'ab')", type: string, value: "añ😀日本ababa"}
  - {expr: "rpad(german, 8)", type: string, value: "Straße  "}
  - {expr: "instr(uni, '日')", type: integer, value: 4}
  - {expr: "instr(s, 'z')", type: integer, value: 0}
  - {expr: "instr(s, blank)", type: integer, value: 1}
  - {expr: "reverse(uni)", type: string, value: "本日😀ña"}
  - {expr: "repeat(german, 2)", type: string, value: "StraßeStraße"}
  - {expr: "repeat(s, -n)", type: string, value: ""}
  - {expr: "startswith(s, 'H%')", type: boolean, value: false}
  - {expr: "endswith(uni, '本')", type: boolean, value: true}
  - {expr: "contains(s, 'o W')", type: boolean, value: true}
  - {expr: "contains(ns, 'a')", type: boolean, value: null}
  - {expr: "split(commas, ',')", type: "array<string>", value: ["a", "b", "", "c", ""], why: "empty pieces are kept, at the end too"}
  - {expr: "split(padded, ' +')", type: "array<string>", value: ["", "a", "b", ""]}
  - {expr: "split('1.2.3', '\\.')", type: "array<string>", value: ["1", "2", "3"]}
  - {expr: "split(blank, ',')", type: "array<string>", value: [""]}
  - {expr: "split(commas, ',', 2)", type: "array<string>", value: ["a", "b,,c,"]}
  - {expr: "split_part(commas, ',', -2)", type: string, value: "c"}
  - {expr: "split_part(commas, ',', 9)", type: string, value: ""}
  - {expr: "split_part('a.b|c', '.', 2)", type: string, value: "b|c", why: "the delimiter is no pattern"}
  - {expr: "char(n + 62)", type: string, value: "A"}
  - {expr: "ascii('é')", type: integer, value: 233}
  - {expr: "ascii(blank)", type: integer, value: 0}
  - {expr: "md5(uni)", type: string, value: "fc74ee9649a4d383b9b834bd0b1bf7b7"}
  - {expr: "sha2(s, 256)", type: string, value: "a591a6d40bf420404a011733cfb7b190d62c65bf0bcda32b57b277d9ad9f146e"}
  - {expr: "sha2(uni, 512)", type: string, value: "33947dcce8a450504b52a290b2f0074108b82f1806710aa31fbf96d741995dbc7d10a04f8fbcf6088d5134ea2c08d63d9379409a79338c15fdd1060d049260b2"}
  - {expr: "base64(uni)", type: string, value: "YcOx8J+YgOaXpeacrA=="}
  - {expr: "CAST(unbase64('w6lsYW4=') AS string)", type: string, value: "élan"}
  - {expr: "hex(german)", type: string, value: "53747261C39F65"}
  - {expr: "hex(n * 85)", type: string, value: "FF"}
  - {expr: "hex(-n)", type: string, value: "FFFFFFFFFFFFFFFD"}
  - {expr: "uuid() RLIKE '^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$'", type: boolean, value: true}
  - {expr: "UPPER(Trim(concat(padded, 'c')))", type: string, value: "A B  C", why: "function names ignore case"}
