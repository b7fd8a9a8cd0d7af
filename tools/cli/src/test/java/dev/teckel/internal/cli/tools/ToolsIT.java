package dev.teckel.internal.cli.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each command around a run as a process, started through {@code ./teckel}. */
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ToolsIT {
  private static final Path REPOSITORY = Path.of(System.getProperty("teckel.repository"));

  private Project project;

  @BeforeEach
  void makeProject(@TempDir Path folder) {
    project =
        Project.in(folder)
            .withSteps("{name: s, group: {from: t, by: [city], agg: [sum(amount) as total]}}");
  }

  /** Runs a script in which {@code teckel} is the launcher, and gives what it printed. */
  private String shell(int status, String script) throws IOException, InterruptedException {
    ProcessBuilder shell =
        new ProcessBuilder("bash", "-ec", script)
            .directory(project.folder().toFile())
            .redirectErrorStream(true);
    shell
        .environment()
        .merge("PATH", REPOSITORY.toString(), (rest, first) -> first + File.pathSeparator + rest);
    Process process = shell.start();
    String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(said).isEqualTo(status);
    return said;
  }

  @Test
  void validateFindsAnUnknownColumn() throws Exception {
    assertThat(shell(2, "sed s/city/cty/ p.yaml | teckel validate - --format json"))
        .contains("\"code\": \"E-COL-001\"");
  }

  @Test
  void aFileIsInspectedAndItsNewPipelinePreviewed() throws Exception {
    assertThat(
            shell(0, "teckel inspect t.csv; teckel init t.csv; teckel preview t.yaml t_clean -n 1"))
        .contains("# t.csv: csv, 3 rows, 3 columns", "wrote t.yaml", "   1  Oslo        30\n");
  }

  @Test
  void upsertsAreComparedWithTheirTables() throws Exception {
    project
        .with("u.csv", "id,city,amount\n1,Oslo,31\n2,Lima,0\n4,Rome,1\n")
        .with(
            "d.yaml",
            """
            version: "3.0"
            input: [{name: t, format: csv, path: "${IN:t}.csv", options: {header: true, inferSchema: true}}]
            output:
              - {name: t, format: delta, path: table, mode: append, options: {upsertKeys: id, deleteWhen: amount = 0}}
              - {name: t, format: jdbc, path: "jdbc:sqlite:t.db", mode: append, options: {dbtable: t, upsertKeys: id}}
            """);
    assertThat(shell(1, "teckel diff d.yaml || teckel run d.yaml; teckel diff d.yaml --var IN=u"))
        .contains(
            "t at jdbc:sqlite:t.db: new, with 3 rows",
            "t at table: 1 row added, 1 removed, 1 changed, 0 the same",
            "t at jdbc:sqlite:t.db: 1 row added, 0 removed, 2 changed, 0 the same");
    assertThat(shell(0, "teckel diff table jdbc:sqlite:t.db --new-option dbtable=t --key id"))
        .isEqualTo("table -> jdbc:sqlite:t.db: no difference in 3 rows\n");
  }

  @Test
  void anOverwrittenTableIsVacuumed() throws Exception {
    project.with(
        "d.yaml",
        """
        version: "3.0"
        input: [{name: t, format: csv, path: t.csv, options: {header: true}}]
        output: [{name: t, format: delta, path: table, mode: overwrite}]
        """);
    assertThat(shell(0, "teckel run d.yaml; teckel run d.yaml; teckel vacuum table --retain 0d"))
        .endsWith("removed 1 file (0.0 MB), and kept only the latest version\n");
  }

  @Test
  void theTestsOfTheExamplesPass() throws Exception {
    assertThat(
            shell(
                0,
                "teckel test '"
                    + REPOSITORY.resolve("examples")
                    + "' --junit tests.xml; cat tests.xml"))
        .containsPattern("(?m)^\\d+ passed$")
        .contains("failures=\"0\"");
  }

  @Test
  void lineageIsShownAndSent() throws Exception {
    assertThat(
            shell(
                0,
                "teckel lineage p.yaml --upstream s.total; teckel run -q p.yaml --openlineage events; cat events"))
        .startsWith("upstream of s.total\ncolumns\n  t.amount  aggregated\n")
        .contains("\"eventType\":\"COMPLETE\"", "\"columnLineage\"");
  }

  @Test
  void thePageAndTheSchemaAreWritten() throws Exception {
    assertThat(shell(0, "teckel docs p.yaml; teckel schema"))
        .startsWith("wrote p.html\n{\n  \"$schema\"");
    assertThat(project.folder().resolve("p.html"))
        .content()
        .contains("\"name\":\"total\"", "\"arrows\":[{");
  }

  @Test
  void bashCompletesCommandsOptionsAndChoices() throws Exception {
    assertThat(
            shell(
                0,
                """
        set +e
        eval "$(teckel completion bash)"
        try() {
          COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE="$*" COMPREPLY=()
          _complete_teckel 2>/dev/null
          echo "${COMPREPLY[*]}"
        }
        try teckel pre
        try teckel lineage p.yaml --up
        try teckel run p.yaml --backend sp
        try teckel run p
        complete -p teckel
        """))
        .isEqualTo(
            "preview\n--upstream\nspark\n\ncomplete -o default -F _complete_teckel teckel\n");
  }
}
