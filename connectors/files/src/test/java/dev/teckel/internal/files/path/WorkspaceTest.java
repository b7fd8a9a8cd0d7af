package dev.teckel.internal.files.path;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkspaceTest {
  private static final Origin ORIGIN = new Origin("t", Span.NONE);

  private Path base;
  private Workspace open;
  private Workspace confined;

  @BeforeEach
  void enter(@TempDir Path temporary) throws IOException {
    base = temporary.toRealPath();
    Files.createDirectories(base.resolve("data"));
    Files.createDirectories(base.resolve("private/deep"));
    open = new Workspace(base, List.of());
    confined = new Workspace(base, List.of(base.resolve("data")));
  }

  @Test
  void readsFileUris() {
    for (String uri :
        List.of("file:///a%20b/50%.csv", "file:/a b/50%25.csv", "FILE://localhost/a b/50%.csv")) {
      assertThat(open.resolve(uri, ORIGIN)).isEqualTo(Path.of("/a b/50%.csv"));
    }
    assertThat(open.resolve("./at 10:30%20.csv", ORIGIN))
        .isEqualTo(base.resolve("at 10:30%20.csv"));
  }

  @Test
  void refusesWhatIsNoLocalPath() {
    assertThatThrownBy(() -> open.resolve("gs://key:secret@bucket/a", ORIGIN))
        .hasMessage(
            """
        error[E-X-UNSUPPORTED]: the path of `t` starts with `gs://`, which only Spark can reach
          = help: use `--backend spark`, a local path or `s3://`""");
    assertThatThrownBy(() -> open.resolve("file://data/a.csv", ORIGIN))
        .hasMessage(
            """
        error[E-X-PATH]: the path `file://data/a.csv` of `t` names another machine
          = help: a local file takes three slashes, as in `file:///data/orders.csv`""");
    assertThatThrownBy(() -> open.resolve("a\0b", ORIGIN))
        .hasMessage("error[E-X-PATH]: the path `a\\u0000b` of `t` is not a valid path");
    assertThatThrownBy(() -> open.resolve("", ORIGIN))
        .hasMessage(
            """
        error[E-X-PATH]: the path of `t` is empty
          = help: if it comes from a variable, check that the variable has a value""");
  }

  @Test
  void confinesPathsThatDoNotExistYet() {
    assertThat(confined.resolve("data/new/a.csv", ORIGIN))
        .isEqualTo(base.resolve("data/new/a.csv"));
    for (String path : List.of("data/../a.csv", "data/new/../../a.csv", "database/a.csv")) {
      assertThatThrownBy(() -> confined.resolve(path, ORIGIN))
          .hasMessageContaining("is outside the allowed folders");
    }
  }

  @Test
  void followsLinksOutOfTheRoots() throws IOException {
    Files.createSymbolicLink(base.resolve("data/door"), Path.of("../private/deep"));
    Files.createSymbolicLink(base.resolve("data/dangling.csv"), base.resolve("private/new.csv"));
    assertThatThrownBy(() -> confined.resolve("data/dangling.csv", ORIGIN))
        .hasMessage(
            """
        error[E-X-PATH]: the path `data/dangling.csv` of `t` is outside the allowed folders
          = note: it leads to `BASE/private/new.csv`
          = help: use a path in `BASE/data`, or add a `--root`"""
                .replace("BASE", base.toString()));
    assertThat(confined.allows(base.resolve("data/door/new/a.csv"))).isFalse();
    assertThat(open.resolve("data/door/../a.csv", ORIGIN)).isEqualTo(base.resolve("private/a.csv"));
  }

  @Test
  void aRootMayBeALinkAndALoopEnds() throws IOException {
    Files.createSymbolicLink(base.resolve("alias"), Path.of("data"));
    Files.createSymbolicLink(base.resolve("loop"), Path.of("loop"));
    Workspace aliased = new Workspace(base, List.of(base.resolve("alias")));
    assertThat(aliased.allows(base.resolve("data/a.csv"))).isTrue();
    assertThat(aliased.allows(base.resolve("loop/a.csv"))).isFalse();
  }
}
