# Zip archives, bzip2 and xz, as Python writes them.

- name: glob-in-a-zip
  why: "Types hold for all members."
  files:
    drop.zip: &drop {base64: "UEsDBBQAAAAIAAAAIVi3ojJ1DQAAAAsAAAAHAAAAZmViLmNzdstM0cnjMtIx0zPlAgBQSwMEFAAAAAgAAAAhWJujHwkLAAAACQAAAAcAAABqYW4uY3N2y0zRyeMy1DHlAgBQSwMEFAAAAAgAAAAhWG6fhcUJAAAABwAAAAoAAABSRUFETUUudHh0c0zKLy3R4wIAUEsDBBQAAAAIAAAAIVhw5rMxBAAAAAIAAAASAAAAX19NQUNPU1gvLl9qYW4uY3N2Y2AFAFBLAwQUAAAACAAAACFYkgkgkQsAAAAJAAAADwAAAG9sZC9kYXk9My9hLmNzdstM0cnjMtYx5wIAUEsBAhQDFAAAAAgAAAAhWLeiMnUNAAAACwAAAAcAAAAAAAAAAAAAAIABAAAAAGZlYi5jc3ZQSwECFAMUAAAACAAAACFYm6MfCQsAAAAJAAAABwAAAAAAAAAAAAAAgAEyAAAAamFuLmNzdlBLAQIUAxQAAAAIAAAAIVhun4XFCQAAAAcAAAAKAAAAAAAAAAAAAACAAWIAAABSRUFETUUudHh0UEsBAhQDFAAAAAgAAAAhWHDmszEEAAAAAgAAABIAAAAAAAAAAAAAAIABkwAAAF9fTUFDT1NYLy5famFuLmNzdlBLAQIUAxQAAAAIAAAAIViSCSCRCwAAAAkAAAAPAAAAAAAAAAAAAACAAccAAABvbGQvZGF5PTMvYS5jc3ZQSwUGAAAAAAUABQAfAQAA/wAAAAAA"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: "drop.zip/*.csv", options: {header: true, inferSchema: true, fileColumn: file}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "n", "file"], rows: [[2, 6.5, "drop.zip/feb.csv"], [1, 5.0, "drop.zip/jan.csv"]], ordered: true}

- name: one-member
  why: "It is named as a file in a folder is."
  files:
    drop.zip: *drop
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: "drop.zip/jan.csv", options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "n"], rows: [[1, 5]], ordered: true}

- name: whole-zip
  why: "It is read as a folder is."
  files:
    drop.zip: *drop
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: "drop.zip", options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "n", "day"], rows: [[2, 6.5, null], [1, 5.0, null], [3, 7.0, 3]], ordered: true}
  says: ["README.txt"]

- name: glob-of-zips
  why: "They come in order of path."
  files:
    in/a.zip: *drop
    in/b.zip: {base64: "UEsDBBQAAAAIAAAAIVh4xB5gCwAAAAkAAAAHAAAAamFuLmNzdstM0cnjstSx5AIAUEsBAhQDFAAAAAgAAAAhWHjEHmALAAAACQAAAAcAAAAAAAAAAAAAAIABAAAAAGphbi5jc3ZQSwUGAAAAAAEAAQA1AAAAMAAAAAAA"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: "in/*.zip/jan.csv", options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "n"], rows: [[1, 5], [9, 9]], ordered: true}

- name: no-member-matches
  why: "As for any glob."
  files:
    drop.zip: *drop
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: "drop.zip/*.tsv", options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-IO-001
  absent: ["out.json"]

- name: folder-named-as-a-zip
  why: "It is still a folder."
  files:
    d.zip/a.csv: "id,n\n1,5\n"
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: "d.zip/*.csv", options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "n"], rows: [[1, 5]], ordered: true}

- name: member-that-climbs
  why: "Its name is never a path here."
  files:
    a.zip: {base64: "UEsDBBQAAAAIAAAAIVibox8JCwAAAAkAAAALAAAALi4vZXZpbC5jc3bLTNHJ4zLUMeUCAFBLAwQUAAAACAAAACFYtl+HMAsAAAAJAAAABQAAAGEuY3N2y0zRyeMy0jHjAgBQSwECFAMUAAAACAAAACFYm6MfCQsAAAAJAAAACwAAAAAAAAAAAAAAgAEAAAAALi4vZXZpbC5jc3ZQSwECFAMUAAAACAAAACFYtl+HMAsAAAAJAAAABQAAAAAAAAAAAAAAgAE0AAAAYS5jc3ZQSwUGAAAAAAIAAgBsAAAAYgAAAAAA"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: "a.zip/a.csv", options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "n"], rows: [[2, 6]], ordered: true}
  absent: ["evil.csv"]

- name: workbook-in-a-zip
  why: "Any format of files may lie there."
  files:
    a.zip: {base64: "UEsDBBQAAAAIAAAAIVhMYWdl+RMAAN8WAAAGAAAAYS54bHN4fVgHVBNrtw29SwgBJASCVOm9Su+KNCnSQaSFFppUQUB6kyaINGmiUgIYOiIdBCE0KaFK5wIiVTo/Xtd7/vLufZM1k/XNmr3XnHP2d86Zo62OgwsGAACEgPXqHDOVLg2155ervssTeHlaIx5quyNcPfgeuLry+jg7aaA1SFr5SfHnPt7zqkmPZii4piQdnd2I5n0UVs3hHHq8tYkr6+Lr202XxxvFxFb9Qnmbd9FZSLCLTG6U+Vimtyc3OnfRv0xgOji2AkJeAGPAactzHgsKEyAV/zxfU742wqti9widquBdKanD1jZvKCxZwQ4rnoISA1f8WGViKNUl0rjwLmJ0e6l0s5d7EKfWeB8J6mm0/zChYeB59V+Xq14sAIDiv014iHC3+WlDYWKLZhs/abiFTc+HR8kOt5SM+BQz5RSsQJEmKT4myskqUToNNew8JgQhdF2HF6cTBilEQ3sUOVYw/nsxcJH6fnZ4a2pWZAiu2nKoZpEgpUxEhIykxhHtMyDKd0wVV0efzlUN4zDETxRTfn1CGd6XRwqryMAbBXitDuhim7vXVoQOFsrSLVvf6BrhHeEnXdJGm85Etq0vtO02Ph48VsLQWcdVqryMfHk8fpcmbHec49BAL23CAg9VLCU/JDGXapac5udd89Eu7k3767m8N0fmhHXm6jdm2MaenWcM7FdLoy74zfHiQiwuRh9j/+mYdNNMZiA+AJDJDgBQXt71ceLztLdxtvl1Ffjpmk1jEw+MODhwCzngY3fgTNIpGlyNovSAe02i0kM3NWFhFIZxTr7WiaFPPqqKAntTyTaTNOozpHC51076lVVXVsV9d7/xWq2GR6bs+FhO8E2ONtTwzczdF2ShkOenLUJ+byYuvGteZQwHtIkHfKIEtU2FxBCq+4B7R03nTCB8zKN/oSanDULhTrnXVa0tA8y57eUG9HSMERaMqCWY0CFVr16cTT4W5X15trpI1M6RU8cpZkbGBr0mSS8Y7MJPZ8j4pB9RtKhpHPlVr7W92cFO1sCxa3BILSjkU0AKXv3tg/xhKkJBsluSWYb9Xo8P2jdzYnswnsLOkLmFbR/x6t6hGFco7pxOQ3Zr1p7TxwJ5IlQ+fMB6/ABTlvj6XZyu1vCPgNn1DPtM4jgTrWFH7+nh+KjO0gEfsqZtrYi2sqjO4gHPdTgb+1mZY8Eatb2CysK6H4iqaklumBFg6Oo1+nkIJ9Wc4/hRCmSCvmFa3vS74TeJKIrzzg7cUfgQbaqwintWAt41gFj74F3tx0j56ui51qQh04RRNEeVNoTwZXfwvmrIjY4p5Nl+WsOnAiG/rADJfseUJ/BirKLNhgx08qnH6mJOUfKYhkK/ayM30fYJs8mDCHaXW5TuklA7hcfog4PEQlZB9NYR8bqmlB3MILXcDI1ezI51Z26YPjAMONBSdWEee9v8nmksRYVFOaebp36RQrzqNpkgpSxhVvgLB20odgGRQGpu+CGqs4RijjKgpomwezYu8kcx4qX0/VzD25jQQ6AKZD7TY9lj0OmEoFBl8EC/cSo/zZAKK+36rPA7Ee6OUZ/nzdulmVL0lKC+FBJ8+fA0FjbQW4lADTXKc65CzHnmsNz3FD6W4zuJz+DvmYs82fpWhSAtKki6RxH2Q1J+53hHmSLE0EQ6emw7uvcqN0LhDd8ZkCzxL0tbKbgUZKxoRSHuVdTB1W5vQy2NQZ2DPppDKIpToxKRZBnL7o2+xEf9o4nXKJLMxS6f7Y9JoPjIEC5+5+Vmnpsh7lm2edvtltWQXtuz2sDwL0JO3PE/VEdo7iySsxXJrgkKE+S/NCL6EGrgkPMuQljmDYMgMd52HYPMkp8PsVhqZ6N2WYg/1sUgRqy1+DCkWeIJbwC6cKtuTzp3qEaMOcCuZTjGZEbFxaT9pEwAMybMe/Phffe+7i49ZDLHuERO88aZvUz29ubxBEso8qURDzN1gnrwe3mW2tOYnu+c7USr1iasRL16wzZi0aBsBTqXNd39O8/HlpB1N2ulTBbXkLmeMtzoIymLFVQfiZBijbv6X9UpTVVs4nf2Kj67ajL0kt6yk0qir/Z+RS9ycmDmtchcyK+bplgLUWjCca7PmpIUz36RWEc8fC8B0Xa01uEDmZeYwK0LeHHfeWV8cPBkpUWnPH9LKpW+K3In78a33PAX6DbFCF9/ixd2zzu1hcHOTiUs3Co1lrVj29zgOWtLnlcET5E62Dv39C0FTDpxuBLyHt+NVV51XUkztVgYTFqYfG1T5YLk8KZ1Zron0Qp/QWlX3DNjU9GiT4/WN9kpb3KQRlFpos+NSrtzSCk0qUlAag9TaF7fydul1W1a4brdri/+UVmoGpR2vXFhuctNU7cW5FVNji1Y1yDx1s9GwO71ziwPKRG3SaQRaF7DbPPLSkZmmR+T13Gad4vlzpnrJ1XypVsrFntmimWBB9MLxy7Jt9TuZvp2UGB5KmMzP4fiU9MILmp/S0rAp8TqS/mk9B07xPo1NOjFMcmHHdI6Dqr+UhmJJ8rcT8M1zYdYQeDoclK8GzTuC1tbyQ7esWPH3MHOoXqC1l9oehSjWqSF3BXH9Vh3yzBsJGGT83p9DZAmNkv1Nj+XLB72i0nzEWkUjbTKbn76HMP7CI8Mv9pW5ZILw1GGI8FZCddJyRkc82VKbsWCwJaA6OggimKrpnqk1hFr5i2U/3YwY8bp6GTBwfQc6eORYuNCay4KWXWCx7Ak/IexJnvCFs/AVqWvK0o7MQKkvkGGu6S5tuKzEcovIUJfYkok4ogR8l/klmQnR8jsD8iEoYl45gLp1aL5i5rEUlPnW2Tlre3xXzdjPmL9WUDI6QbylS6rqiY2AHD9VwHxRrg7etjb2Hh68P3993cVeXRv0uWySTh7zgmTIx7iVXBm7RR2Jk8G2k962E+LMr1taC/5/sMDG8xQHcEpE4/erhh2kqvZ5QGwEjhK5sSkvslRX+ulLtmh3MhdyIBk6bcPiAz9uKZHdXu02+jljHqxJ3s097JBWberlop3uXvUrEnx1DYR6bW6F9HqVqUZqVYK1EZIyDggYO+u5U3VrDsmq42dvG7aK1YCWXy2iRRcMiKk52yarfwm7WYAhD7v0BwRaQqYBQyTLcd9GAK6dSQTE+043NwYx7fD5xZYXaPPkGrf5KnszMugfE++9CB8VLyx1fd1Q3GHnfK7bui1KJI2aiPakIEkkkc0qagbXb59WW/ErZNqAwCVi8+imP1FK+0uyp89qViKe1a+4r0EmT5ql+tjWlsMnq5P3qZk3FhocEokdCY1CUS45gZtOSpB5A2nDkmoPv7p+ZuCGCfwpeeHsP7V84J/t2c6vS5tjMBTqhhyQs1CGfBE6pCevv8bcKGDf+c2RgUrtbXe5aIp6CE7u62Xd7jRTRVP9lkc7YPi59us61Eb4R5PNuRJPiqQsHkaexprvypbmJEEaoDgHYid03jHG2TF0XqTDe+ag1OEy73TYSjqb1sU4HhWk/d1rglmWm+bi1ujr80EyzgBcXtoclQc+M3zPkFRrJNlYpO3E9lkWGPPie3c0iHb4E+OupVStth4qtHUTFDZcpzCPF21nQBRmzT1/B0I+gANvwAiqRm83jRZKwZ8YjAclePCVyaAWsw1Dm+yziczCpxoiH87ZjNlj0ODUQ9kLKYJwjLaKW+g1pwdWBSyLGEzUFMo4Rl1IjWojW/W8AznT08aw7VifC+9OPXvGhb6pWELraf8wAvOApilzVwKLaMbJJ+czTbmeCruoXA1eHJyALFVlRELXwxrWN9CT1f5IjYaHAH8xyPvHuE5Ahsc+6dfY/FMtXsODN12LqFWezvtPmYE1GeEdySLNy0ad6c+930jPSkodkuvMsyOri5rtDWQRy69yVL3QNewx/lpbnNvI6WJIVaTp9KrFHLJ5yMDknBMt4JZecbaPhNZbJDP84EGHejRg9HOxpPFCk7DDX9sPLo9UEigfy1eYSPo0Y4b2IZdFw3tkt358SDQAcEDnYLss3E5EadWvAkx3gDzalwAutJti6i3cKMFa14/K4FVfxaT+Z6Km1JqMUTM84VV4oFRFDKTWWROt0mileaiBS87X4KWzOXTXOpAyYMvLPNIuIV5gZEo+ijQyV2OlVlPMoZv+FNmE3eDmu2utWUmbeFTneMu++OYVlWT7Zpzlg2Dat572pTs2aaD3zYexEXgatCAx/AHV4Gie8fNfoCssc65hENHKIPnEdmf4dpuvQsIvwyVPwkAQPYrXB6evk42Hj9jNG2g/gzDDzzn0vk2CeCgMKK4Fheq97bUACO951CuyH2UKNlPfLy+XvEB6JVeYlyVhn/j2cquGIJy9IM00cG4oG1yPvgdcmgU802m9zigl2VNdjWeI0IYo2Y1PQqtbBKKHWBQu2cdM1HSzfKVc7rkC2PN0MEnc/Ieg7X5kjutO+kGa42HL9haTEs5ioeS/b8VNOYLa1RmhLKqqGH8ObZOZijfrwa8d0HV4wpoPW01YktiRSvpwTVwZ2m/wckSTTNDAr+K+POgbpf05mDR652hXS0ZarQz7dXdCzUIGWu3SZRawmo58W6Krscb9sZi6jUYfTdNuHu0ivqV3fgXhS24hyna+Pr7NOl6PuvXy1cZkYwaWl4PtP9g+YigV9OkmFUtJfmpAYvSjkJMyPsPdgpSraGPEWVQaIbOE9sB+kfUZno6pLbz+NDYPrwF5oajnInNw/fVOfhpCTsnsKfVGy3l4bCz83FT7FpB2Mp3C0nD80cERtyYNyL34yQcKa8fcJ7hj6nEOm3g83Lfdxtzv5PuNwmzm03KOnlQ6z6nqTOaID9eJGRYSHPElf84YeloBIeFWstskY8/dnfefThTqOzmLUHjrlKJjcYX4i11cc/sGsOrz+UZU6jkcLGB+2HhwZXY5Pv7sstVrbvEjJCvf4miWo24Mql8xHIxT7QtCIs9yZPcjZZ9dV4tla5PPhixJ4vBboqUF1aYe9XUPLllEGgFYOtczpqQa5CSELXvoWSOfi2l4xuUAMEu4k7EkgvAInAmltQB4s6TqJA9WJLYo40Dflim1DbKA5JyCH5QDqZ6F0Q+xLcHWvI1YgIGqV33jVdwfcDOKExKiBu2I9WoZvEBXZn2w9TrqOHDEd6fgq1RXY9uvlxRX4r2UrMAC3cbJw8+3p/XrCR1F2wBUjkkyMbi7tt2bIGS8XLFSJLaqJX89PbEh+17B3HjzYz2FOoX2dk8SHLhV15Qj8lCp07+dtMJA5FSQKUjh2W2W54hp4i6HE+ucMLA/jiQe3mXtZunzWW05q7H6e094sT1eg+UjTcxeB/rsKztJfMdReMJtyAh9Yu+KTTxyMssZMnGaZHI99efd/cZE/JUlV259xIL7sZ4pSBlsqebCnYLH1qhfGZXL3YH3oCljz5m8RdGDY0pE7Ehyq8aup78ucLiMpEiLw0l/51IrRAIx597M+6yErXyA0+fd8MGQuUS5QrShghADsX33LznyYy+qlojXn3fr6Jkvdyw+9ZbJXZedo2SdP6f4yRUZu841KBoiyP/soE25GF3TGe9lT8xh5fML6r7R2oYWWE56goTC3fAkz4/JEmihGxyltCvj5znLzmQmNYSB6VsFIBV+xgMzmxhoqBMy0o1W9qM8psMNaTyFJ34woz+oe9PAoA9q6HXPFLU0mKrvIm4773R+Uql1AmiruvJtIjrKB5sXyorV+nxMrTfaAFRi33n3Tjt8Bhjat9FA+U6l6NouAclHSxQx1N8vtgX4g/fIiGC6JtEGxg6/4rXb3Vgfh7b3aoZ6k9UXnJ1j1PT15WHRIjmmUQ0xmvRhQH6mBqUnk3GreJ2LbLrD9soaRLsJHxu1kSMOwbSamWfy2d7mfvhYN8ZYZxpjCUhg9l9lRWFlkZ4eskaHY5DOGDSB2U14TE3Es9vwQIBf8aChNAMv/FyBcMBACC/YvFLd/8dkb812Jcsce2yrCkjrY4ApOpJTCF6cHtmXsuW8siOVLu85s2nrwDqHEOvCirPDQMvqBYOg7PmVcj1xMLbx71xWCttRe8Dehw3qHwxc/yzKZiD6BV7Ln5OhH4Y8PgcbyP7BmI7m6Py05yYklmqRrx3lqw/9BDnujmmWo+5EpxeSeXO9GCjWqDFHXfmbioTDwg+zJSAHegMllT5CruuHK/jWUCxPXLDWdLR61hL9WD3lLrmmLVM0VunPwZX/OLrAf6fNk+e9D9judTfGu6vaYaJIsLF08bF00LP19XGw+ynxX16vZptf2twjNONA0QwsodtmksQ2MyS0RltseOifvzDCQQh0jN+xzioXuJjZ9d5qzINeQJ4gRoV/6ysAf5W2J6HX8y/iwW9zwkrZTqPo6PVG3xD1t3xOJCdZIsQWjjiFvllh4KzSiRFqqoxDtNgqsR/MykCaxy+pBBm6Zkbue6+0oPgXCtS6MySxnekd+0EJHbngwLWVMMUF3qvWY2wsjhSrRkZhX8aVSv4gPVZ0wPqtlZ8h0b72MqxjrUNKP/cECdBZEJO8hazhpT19SaxZLI9YXYq2vp4GcYi6q/uHxS5zbwhLwiZ1oQioKzp/jtEueqNoTs181JfvWEZMpQpZ4IBny08GI74RCprqZlrLuCLfSfLSIR5ja0BXAyScEZSc3wpJCxsMM6/DwD/5wjCAvzDOPAq+urs7Te67Z8mcVfhVydUv+FTWP84r7pKcPUL5X8JgukJ//175SrL1W77N0sa0b/33ldZrnaav1m+Ev9733mV5WoD9NslCaRX2qGr0Kul6DdUnvyPwnQVeDW1/wZyAv9Por8KvpqLfoOrKf6/zHSV5+r+/s3zDvSPu11bHQ//5wMkl7+eyze/+Bv1H1BLAQIUAxQAAAAIAAAAIVhMYWdl+RMAAN8WAAAGAAAAAAAAAAAAAACAAQAAAABhLnhsc3hQSwUGAAAAAAEAAQA0AAAAHRQAAAAA"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: excel, path: a.zip, options: {range: "A1:A2"}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["day"], rows: [["2024-02-29"]], ordered: true}

- name: zip-in-a-zip
  why: "It may hold rows."
  files:
    a.zip: {base64: "UEsDBBQAAAAIAAAAIVibox8JCwAAAAkAAAAFAAAAYS5jc3bLTNHJ4zLUMeUCAFBLAwQUAAAACAAAACFYDsXL1wgAAAAWAAAABQAAAGIuemlwC/BmZWPAAABQSwECFAMUAAAACAAAACFYm6MfCQsAAAAJAAAABQAAAAAAAAAAAAAAgAEAAAAAYS5jc3ZQSwECFAMUAAAACAAAACFYDsXL1wgAAAAWAAAABQAAAAAAAAAAAAAAgAEuAAAAYi56aXBQSwUGAAAAAAIAAgBmAAAAWQAAAAAA"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: "a.zip", options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["a.zip/b.zip"]
  absent: ["out.json"]

- name: member-that-fails-its-checksum
  why: "A changed digit is no valid row."
  files:
    a.zip: {base64: "UEsDBBQAAAAAAAAAIVibox8JCQAAAAkAAAAFAAAAYS5jc3ZpZCxuCjEsNgpQSwECFAMUAAAAAAAAACFYm6MfCQkAAAAJAAAABQAAAAAAAAAAAAAAgAEAAAAAYS5jc3ZQSwUGAAAAAAEAAQAzAAAALAAAAAAA"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: "a.zip", options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["checksum"]
  absent: ["out.json"]

- name: zip-cut-short
  why: "Nothing is published."
  files:
    a.zip: {base64: "UEsDBBQAAAAAAAAAIVibox8JCQAAAAkAAAAFAAAAYS5jc3ZpZCxuCjEsNQpQSwECFAMUAAAAAAAAACFYm6MfCQkAAAAJAAAABQAAAAAAAAAAAAAAgAEA"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: "a.zip", options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["cut short"]
  absent: ["out.json"]

- name: zip-that-would-fill-the-disk
  why: "It is refused by its stated size."
  files:
    a.zip: {base64: "UEsDBBQAAAAIAAAAIVh/GwEmDwAAAA0AAAAFAAAAYS5jc3bLTNHJ4zLUMeUy0jHjAgBQSwECFAMUAAAACAAAACFYfxsBJg8AAAAAKGvuBQAAAAAAAAAAAAAAgAEAAAAAYS5jc3ZQSwUGAAAAAAEAAQAzAAAAMgAAAAAA"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: "a.zip", options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-LIMIT
  says: ["200 times", "maxExpansion"]
  absent: ["out.json"]

- name: member-longer-than-stated
  why: "The stated size is what was allowed."
  files:
    a.zip: {base64: "UEsDBBQAAAAIAAAAIVh/GwEmDwAAAA0AAAAFAAAAYS5jc3bLTNHJ4zLUMeUy0jHjAgBQSwECFAMUAAAACAAAACFYfxsBJg8AAAAJAAAABQAAAAAAAAAAAAAAgAEAAAAAYS5jc3ZQSwUGAAAAAAEAAQAzAAAAMgAAAAAA"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: "a.zip", options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  absent: ["out.json"]

- name: bzip2-and-xz-in-a-folder
  why: "Every stream of a file is read."
  files:
    d/a.csv.bz2: {base64: "QlpoOTFBWSZTWcJA9ywAAAPZAAAQAAQiAAQhIAAiGT0QhgKEJW/F3JFOFCQwkD3LAEJaaDkxQVkmU1lRAOOOAAABWAAAEAAEEQAgACGaaDNNFzxdyRThQkFEA444"}
    d/b.csv.xz: {base64: "/Td6WFoAAATm1rRGAgAhARYAAAB0L+WjAQAIaWQsbgoxLDUKAAAAAHkxBRLKkC8hAAEhCWwYxdUftvN9AQAAAAAEWVr9N3pYWgAABObWtEYCACEBFgAAAHQv5aMBAAMyLDYKAPgfTtAtEAC+AAEcBG8snMEftvN9AQAAAAAEWVo="}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: "d", options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id", "n"], rows: [[1, 5], [2, 6], [1, 5], [2, 6]], ordered: true}

- name: xz-by-its-first-bytes
  why: "The name need not say so."
  files:
    t.json: {base64: "/Td6WFoAAATm1rRGAgAhARYAAAB0L+WjAQAIeyJpZCI6MX0KAAAAAMG4A5XGQcOuAAEhCWwYxdUftvN9AQAAAAAEWVo="}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: json, path: t.json}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["id"], rows: [[1]], ordered: true}
  says: ["compression: xz"]

- name: bzip2-cut-short
  why: "Its first stream is whole."
  files:
    t.csv.bz2: {base64: "QlpoOTFBWSZTWcJA9ywAAAPZAAAQAAQiAAQhIAAiGT0QhgKEJW/F3JFOFCQwkD3LAEJaaDkxQVkmU1lRAOOOAAABWAAAEAAEEQAgACGaaDNNFzxdyRTh"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: "t.csv.bz2", options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  absent: ["out.json"]

- name: xz-cut-short
  why: "Its first stream is whole."
  files:
    t.csv.xz: {base64: "/Td6WFoAAATm1rRGAgAhARYAAAB0L+WjAQAIaWQsbgoxLDUKAAAAAHkxBRLKkC8hAAEhCWwYxdUftvN9AQAAAAAEWVr9N3pYWgAABObWtEYCACEBFgAAAHQv5aMBAAMyLDYKAPgfTtAtEAC+AAEcBG8snMEftvN9AQA="}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: "t.csv.xz", options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  absent: ["out.json"]

- name: member-above-the-archive
  why: "`zip drop.zip a.csv ../old/b.csv` keeps the dots, which make no hidden folder."
  files:
    drop.zip: {base64: "UEsDBBQAAAAAAE8AIV5WNKLRBAAAAAQAAAAFAAAAYS5jc3ZuCjEKUEsDBBQAAAAAAE8AIV6VZ4/6BAAAAAQAAAAMAAAALi4vb2xkL2IuY3N2bgoyClBLAQIUAxQAAAAAAE8AIV5WNKLRBAAAAAQAAAAFAAAAAAAAAAAAAACAAQAAAABhLmNzdlBLAQIUAxQAAAAAAE8AIV6VZ4/6BAAAAAQAAAAMAAAAAAAAAAAAAACAAScAAAAuLi9vbGQvYi5jc3ZQSwUGAAAAAAIAAgBtAAAAVQAAAAAA"}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: drop.zip, options: {header: true, inferSchema: true}}
    output:
      - {name: t, format: json, path: out.json}
  expect:
    out.json: {columns: ["n"], rows: [[1], [2]]}

- name: member-whose-listed-name-is-damaged
  why: "It would be skipped as a file of another kind."
  files:
    t.zip: {base64: "UEsDBBQAAAAAAAAAIVhWNKLRBAAAAAQAAAAFAAAAYS5jc3ZuCjEKUEsDBBQAAAAAAAAAIViVZ4/6BAAAAAQAAAAFAAAAYi5jc3ZuCjIKUEsBAhQDFAAAAAAAAAAhWFY0otEEAAAABAAAAAUAAAAAAAAAAAAAAIABAAAAAGEuY3N2UEsBAhQDFAAAAAAAAAAhWJVnj/oEAAAABAAAAAUAAAAAAAAAAAAAAIABJwAAAGIuY3N3UEsFBgAAAAACAAIAZgAAAE4AAAAAAA=="}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.zip/*.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["its index lacks `b.csv`"]
  absent: ["out.json"]

- name: cut-short-after-a-stored-archive
  why: "The inner one's index would pass for its own, as would a workbook's."
  files:
    t.zip: {base64: "UEsDBBQAAAAAAAAAIVh+3RNccAAAAHAAAAAHAAAAb2xkLnppcFBLAwQUAAAAAAAAACFYFwW5yAQAAAAEAAAABQAAAGEuY3N2bgowClBLAQIUAxQAAAAAAAAAIVgXBbnIBAAAAAQAAAAFAAAAAAAAAAAAAACAAQAAAABhLmNzdlBLBQYAAAAAAQABADMAAAAnAAAAAABQSwMEFAAAAAA="}
  pipeline: |
    version: "3.0"
    input:
      - {name: t, format: csv, path: t.zip/*.csv, options: {header: true}}
    output:
      - {name: t, format: json, path: out.json}
  error: E-X-DATA
  says: ["its index lacks `old.zip`"]
  absent: ["out.json"]
