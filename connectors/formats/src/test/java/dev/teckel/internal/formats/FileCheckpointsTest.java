package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.internal.files.publish.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileCheckpointsTest extends Fixture {
  @ParameterizedTest
  @CsvSource({"json, out.json", "parquet, out.parquet", "parquet, out", "json, out"})
  void checkpointsFollowTheRows(String format, String path) {
    Workbench.use(
        this,
        bench ->
            new FileCommits(this, bench, at(format, path))
                .checkpointsFollowTheRows(() -> files(".")));
  }

  @Test
  void piecesComeAndGo() {
    Workbench.use(
        this,
        bench -> {
          FileCommits out = new FileCommits(this, bench, at("parquet", "out", "partitionBy: k"));
          out.piecesComeAndGo(at("parquet", "out"), () -> files("out"));
          assertThat(folder.resolve("out").toFile().list()).hasSize(1);
          out.new Commit("append", 1).asPiece("a").run();
          assertThatThrownBy(out.new Commit("append", 11).asPiece("a")::run)
              .hasMessageContaining("it already holds `k=1/part-ka-00000.parquet`");
        });
  }

  @Test
  void whatOthersDoToAFolderIsNoticed() {
    Path part = folder.resolve("out/part-00000.json");
    Workbench.use(
        this,
        bench -> {
          FileCommits out = new FileCommits(this, bench, at("json", "out"));
          out.new Commit("append", 1).noting("a").run();
          write("out/_SUCCESS", "");
          assertThat(out.checkpoint()).isEqualTo("current [a]");
          write("out/more.json", "{}");
          assertThat(out.checkpoint()).isEqualTo("outdated [a]");
          Files.delete(folder.resolve("out/more.json"));
          Files.writeString(part, "\n", StandardOpenOption.APPEND);
          assertThat(out.checkpoint()).isEqualTo("outdated [a]");
          Files.delete(part);
          assertThat(out.checkpoint()).isEqualTo("none");
          out.new Commit("append", 2).run();
          assertThat(out.checkpoint()).isEqualTo("none");

          out.new Commit("append", 3).noting("b").run();
          Disk.deleteTree(folder.resolve("out"));
          assertThat(out.checkpoint()).isEqualTo("none");
          out.new Commit("append", 4).run();
          assertThat(out.checkpoint()).isEqualTo("none");

          write(".out.teckel-state/_checkpoint", "teckel-checkpoint 2\n");
          assertThatThrownBy(out::checkpoint).hasMessageContaining("another version of Teckel");
          out.new Commit("overwrite", 5).noting("c").run();
          assertThat(out.checkpoint()).isEqualTo("current [c]");
        });
  }
}
