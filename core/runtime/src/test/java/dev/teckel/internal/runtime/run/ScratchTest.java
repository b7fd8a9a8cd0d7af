package dev.teckel.internal.runtime.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchTest {
  @TempDir Path parent;

  @Test
  void theFolderIsPrivateAndGoesWithItsContents() throws IOException {
    try (Scratch scratch = new Scratch(parent)) {
      assertThat(parent).isEmptyDirectory();
      Files.writeString(
          Files.createDirectory(scratch.path().resolve("spill")).resolve("rows"), "x");
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(scratch.path())))
          .isEqualTo("rwx------");
    }
    assertThat(parent).isEmptyDirectory();
  }

  @Test
  void onlyTheFoldersOfDeadRunsAreCleared() throws IOException {
    Path dead = Files.createDirectory(parent.resolve("teckel-run-dead-1"));
    Files.createFile(dead.resolve(".lock"));
    Path unrelated = Files.createDirectory(parent.resolve("teckel-run-notes"));
    try (Scratch first = new Scratch(parent);
        Scratch second = new Scratch(parent)) {
      List<Path> live = List.of(first.path(), second.path());

      assertThat(dead).doesNotExist();
      assertThat(unrelated).exists();
      assertThat(live).allMatch(Files::isDirectory);
    }
  }
}
