package dev.teckel.internal.server.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.protocol.json.ModelJson;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JobRecordTest {
  /** What a store of version 1 holds must stay readable, whatever becomes of the records. */
  @Test
  void keepsTheFormOfVersionOne() {
    String stored =
        """
        {"order":7,"state":{"id":"a","phase":"failed","createdAt":"2025-03-01T10:00:00Z",\
        "startedAt":"2025-03-01T10:00:01Z","completedAt":"2025-03-01T10:00:02Z","error":"e","report":"{}"},\
        "claim":{"key":"k","digest":"d"},\
        "request":{"submission":{"yaml":"y","variables":{"A":"1"},"backend":"","options":{"o":"2"}},\
        "base":"/data","texts":{"queries":[{"path":"q.sql","found":{"name":"q.sql","text":"t"}}],\
        "inclusions":[{"holder":"pipeline.yaml","pattern":"*.yaml",\
        "found":{"files":[{"name":"a.yaml","text":"t"}],"searched":true}}],"paths":{"a.yaml":"/data/a.yaml"}}}}""";
    assertThat(ModelJson.PLAIN.write(ModelJson.PLAIN.read("job", stored, JobRecord.class)))
        .isEqualTo(stored);
  }

  @Test
  void aDigestOutlivesItsRelease() {
    assertThat(new Submission("y", Map.of("B", "2", "A", "1"), "", Map.of()).digest())
        .isEqualTo("c743c332f9fc7e5f51c9da75e0dfbae904d8ca16a275c4d21b4b89f2dd06b661");
  }
}
