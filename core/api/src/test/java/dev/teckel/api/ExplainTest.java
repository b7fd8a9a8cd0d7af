package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ExplainTest extends JobFixture {
  private static final String YAML =
      """
      version: "3.0"
      pipeline: {name: Shop, namespace: com.example, owner: {name: Data, email: data@example.com}}
      secrets: {keys: {folder: {key: f}, hook: {key: h}, rows: {key: r}}}
      config:
        backend: elsewhere
        notifications: {onFailure: [{channel: webhook, url: "{{secrets.hook}}"}]}
      input:
        - {name: orders, format: csv, path: "{{secrets.folder}}/o\\"1.csv", tags: [raw]}
      transformation:
        - {name: s, split: {from: orders, condition: "id > 1", pass: end, fail: rest}}
        - {name: few, limit: {from: end, count: {{secrets.rows}} }, tags: [small], removeTags: [raw]}
      output:
        - {name: few, format: json, path: few.json, mode: append, maturity: high}
      quality:
        - {suite: gate, target: orders, checks: [{type: completeness, column: id}]}
      exposures:
        - {name: board, type: dashboard, depends_on: [few]}
      """;

  @Test
  void textNeedsNoBackendDataOrSecret() {
    assertThat(Teckel.explain(YAML, Map.of()))
        .isEqualTo(
            """
            Pipeline: Shop

            Inputs:
              orders  csv  ***/o"1.csv

            Transformations:
              end   split  <- orders
              rest  split  <- orders  (not needed)
              few   limit  <- end

            Quality suites:
              gate  1 check  <- orders

            Outputs:
              few  json  few.json  append

            Exposures:
              board  dashboard  <- few

            Waves:
              1  orders
              2  end
              3  few
            """);
  }

  @Test
  void mermaidEscapesItsLabels() {
    assertThat(job(YAML).build().explain(ExplainFormat.MERMAID))
        .isEqualTo(
            """
            flowchart LR
              n0[("orders<br/>#42;#42;#42;/o#34;1.csv")]
              n1["end<br/>split"]
              n2["rest<br/>split"]
              n3["few<br/>limit"]
              n4[("few.json<br/>json")]
              n5{{"gate<br/>quality suite"}}
              n6{{"board<br/>dashboard"}}
              n0 --> n1
              n0 --> n2
              n1 --> n3
              n3 --> n4
              n0 --> n5
              n3 --> n6
            """);
  }

  @Test
  void dotEscapesItsLabels() {
    assertThat(job(COPY.replace(" t.csv", " a\"b.csv")).build().explain(ExplainFormat.DOT))
        .isEqualTo(
            """
            digraph pipeline {
              rankdir=LR
              n0 [shape=cylinder, label="t\\na\\"b.csv"]
              n1 [shape=cylinder, label="out.csv\\ncsv"]
              n0 -> n1
            }
            """);
  }

  @Test
  void jsonCarriesTheMetadata() {
    assertThat(job(YAML).build().explain(ExplainFormat.JSON).replaceAll("\n *", ""))
        .startsWith("{\"version\": 1,\"pipeline\": {\"name\": \"Shop\",")
        .contains(
            "\"owner\": {\"name\": \"Data\",\"email\": \"data@example.com\",\"type\": \"technical\"}",
            "{\"name\": \"few\",\"urn\": \"teckel://com.example/few\",\"kind\": \"limit\",\"dependsOn\": [\"end\"],\"description\": null,\"tags\": [\"small\"],",
            "\"maturity\": \"high\"",
            "{\"name\": \"board\",\"type\": \"dashboard\",")
        .endsWith("\"waves\": [[\"orders\"],[\"end\"],[\"few\"]]}");
  }
}
