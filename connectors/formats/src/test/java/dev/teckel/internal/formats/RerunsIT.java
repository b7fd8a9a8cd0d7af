package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.api.Job;
import dev.teckel.model.run.RunResult;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real command is killed among the commits of a run that appends in every store. */
class RerunsIT extends StoreFixture {
  private static final int KILLED = 128 + 9;
  private static final List<String> STORES =
      List.of("file", "folder", "delta", "sqlite", "postgres", "s3 file", "s3 folder", "s3 delta");

  /** The hook kills the run if there is a file {@code armed}. */
  private static final String HOOK =
      """
      hooks:
        postExecution: [{name: last, command: 'if rm armed; then kill -9 $(cat pid); fi'}]
      """;

  private String appending(String input) {
    return STORES.stream()
        .map(store -> "  - {name: t, " + mode("append", in(store)) + "}\n")
        .collect(Collectors.joining("", "input: [{name: t, " + input + "}]\noutput:\n", HOOK));
  }

  private void assertEverywhere(Long... ids) {
    STORES.forEach(store -> assertThat(idsIn(in(store))).as(store).containsExactlyInAnyOrder(ids));
  }

  @ParameterizedTest
  @ValueSource(strings = {"in a bucket", "at a database's answer", "after all", "while ending"})
  void aRerunOnlyFinishesAndTheRunAfterItAppends(String moment) throws Exception {
    String yaml = appending(ids(1));
    switch (moment) {
      case "in a bucket" -> killAt(toBucket, "^POST \\S+0.json\\?uploadId=", 1);
      case "at a database's answer" -> killAt(toPostgres, "C\0\0\0.COMMIT\0", 1);
      case "while ending" -> killAt(toPostgres, "DROP TABLE \"teckel_state\"", 1);
      default -> write("armed", "");
    }
    command(KILLED, yaml);
    command(0, yaml);
    assertEverywhere(1L);
    job(yaml).build().run();
    assertEverywhere(1L, 1L);
    assertThat(files("")).noneMatch(name -> name.matches(".*teckel.sta.*"));
    assertThat(keys()).noneMatch(name -> name.matches(".*teckel.sta.*"));
    assertThat(failureOf(() -> idsIn(in("postgres", "dbtable: teckel_state"))))
        .contains("does not exist");
  }

  @Test
  void aRerunWithOtherInputsIsANewRun() throws Exception {
    sql("CREATE TABLE source AS SELECT 1::int8 AS id");
    String yaml = appending(in("postgres", "dbtable: source"));
    write("armed", "");
    command(KILLED, yaml);
    sql("UPDATE source SET id = 2");
    write("armed", "");
    command(KILLED, yaml);
    job(yaml).build().run();
    assertEverywhere(1L, 2L);
  }

  @Test
  void aRerunNeitherRefusesWhatItMadeNorChangesItsInputAgain() throws Exception {
    copy(ids(1), in("postgres"));
    String yaml =
        pipeline(in("postgres"), mode("overwrite", in("postgres")), "id + 1 as id")
            + "  - {name: t, "
            + in("delta")
            + "}\n  - {name: t, "
            + in("file")
            + "}\n"
            + HOOK;
    write("armed", "");
    command(KILLED, yaml);
    assertThat(command(0, yaml)).contains("is not written to `out.json` again");
    List.of("postgres", "delta", "file")
        .forEach(store -> assertThat(idsIn(in(store))).containsExactly(2L));
    assertThat(failureOf(() -> job(yaml).build().run())).startsWith("E-IO-002");
  }

  @Test
  void aHookMayPackOrMoveTheDestination() {
    String yaml =
        pipeline(
                ids(1),
                mode("append", "format: jdbc, path: 'jdbc:sqlite:s.db', options: {dbtable: t}"))
            + """
            hooks:
              preExecution: [{name: unpack, command: '[ ! -e s.db.gz ] || gunzip s.db.gz'}]
              postExecution: [{name: pack, command: 'cp s.db copy.db && gzip s.db'}]
            """;
    job(yaml).build().run();
    job(yaml).build().run();
    assertThat(idsIn("format: jdbc, path: 'jdbc:sqlite:copy.db', options: {dbtable: t}"))
        .containsExactly(1L, 1L);
  }

  @Test
  void aNewDeliveryOfAFileThatTheRunRewritesIsANewRun() throws Exception {
    String both = "format: json, path: both.json";
    String yaml =
        pipeline(both, mode("overwrite", both))
            + "  - {name: t, "
            + mode("append", in("folder"))
            + "}\n"
            + HOOK;
    write("both.json", "{\"id\": 1}\n");
    write("armed", "");
    command(KILLED, yaml);
    write("both.json", "{\"id\": 2}\n");
    command(0, yaml);
    assertThat(idsIn(in("folder"))).containsExactlyInAnyOrder(1L, 2L);
  }

  @Test
  void aCommitWhoseAnswerIsLostIsNotRepeated() {
    String yaml = appending(ids(1));
    toPostgres.at("C\0\0\0.COMMIT\0", 1, bytes -> Optional.of(""));
    Job job = job(yaml).build();
    assertThat(failureOf(job::run)).contains("was not answered");
    assertThat(job.result().orElseThrow().publication())
        .isEqualTo(RunResult.Publication.INTERRUPTED);
    job(yaml).build().run();
    assertEverywhere(1L);
  }

  @Test
  void aRunThatIsStillGoingOnIsNotTakenForAKilledOne() throws Exception {
    String yaml =
        pipeline(ids(1), mode("append", in("folder")))
            + "hooks: {postExecution: [{name: wait, command: 'if rm armed; then cat gate; fi'}]}";
    write("armed", "");
    new ProcessBuilder("mkfifo", folder.resolve("gate").toString()).start().waitFor();
    Process first = start(yaml);
    try (OutputStream opensOnceTheHookRuns = Files.newOutputStream(folder.resolve("gate"))) {
      job(yaml).build().run();
    }
    assertThat(first.waitFor()).isZero();
    assertThat(idsIn(in("folder"))).containsExactly(1L, 1L);
  }
}
