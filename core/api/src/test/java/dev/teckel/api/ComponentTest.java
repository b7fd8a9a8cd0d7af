package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.run.RunResult;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.combine.ColumnMatch;
import dev.teckel.model.source.combine.Union;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

class ComponentTest extends JobFixture {
  private static final String CUSTOM =
      INPUT
          + "transformation:\n  - {name: c, custom: {from: t, component: mine}}\noutput:\n  - {name: c, format: csv, path: out.csv}\n";

  private static Component mine(Function<ComponentContext, AssetRef> work) {
    return new Component() {
      @Override
      public String name() {
        return "mine";
      }

      @Override
      public AssetRef apply(ComponentContext context) {
        return work.apply(context);
      }
    };
  }

  @Test
  void theExampleRunsFromAJarAsAServiceAndByItsClass() throws IOException {
    Path example = Listings.REPOSITORY.resolve("examples/plugin");
    Path classes = Files.createDirectory(folder.resolve("classes"));
    Path jar = folder.resolve("plugin.jar");
    Listings.compile(example.resolve("src/example/Pseudonymize.java"), classes);
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(
            System.out,
            System.err,
            "cf",
            jar.toString(),
            "-C",
            classes.toString(),
            ".",
            "-C",
            example.resolve("src").toString(),
            "META-INF");
    Files.copy(example.resolve("customers.csv"), folder.resolve("customers.csv"));
    String yaml = Files.readString(example.resolve("pseudonymize.yaml"));
    String byClass =
        yaml.replace("component: pseudonymize", "component: hash")
            + "config: {components: {transformers: [{name: hash, class: example.Pseudonymize}]}}\n";

    for (String document : List.of(yaml, byClass)) {
      job(document).plugin(jar).secrets((alias, scope, key) -> Optional.of("it's")).build().run();

      assertThat(read("out/customers.csv"))
          .matches("id,email,phone,country\n1,[0-9a-f]{64},[0-9a-f]{64},GB\n2,[0-9a-f]{64},,SE\n");
    }
  }

  @Test
  void aStepThatIsReadTwiceHasOneValue() throws IOException {
    write("t.csv", "id\n1\n2\n");
    Component twice =
        mine(
            context -> {
              AssetRef random =
                  context.select(context.where(context.input(), "id = 1"), List.of("uuid() as u"));
              context.warn("its columns are " + context.schema(random));
              return context.add(
                  origin -> new Union(origin, List.of(random, random), false, ColumnMatch.BY_NAME));
            });

    RunResult result = job(CUSTOM).component(twice).build().run();

    assertThat(result.rows()).isEqualTo(1);
    assertThat(result.warnings())
        .extracting(Diagnostic::message)
        .containsExactly("component `mine` of asset `c`: its columns are struct<u:string>");
  }

  @Test
  void aComponentsMistakesAreBlamedOnItsStep() throws IOException {
    write("t.csv", "id\n1\n");

    assertThat(
            headlines(
                failureOf(
                    job(CUSTOM)
                        .component(mine(context -> new AssetRef("other", Span.NONE)))
                        .build())))
        .containsExactly(
            "error[E-COMP-001]: component `mine` of asset `c` failed: IllegalStateException: `other` is neither the component's input nor one of its steps");
    assertThat(
            failureOf(
                    job(CUSTOM)
                        .component(mine(context -> context.where(context.input(), "nope > 1")))
                        .build())
                .diagnostics())
        .extracting(Diagnostic::code, Diagnostic::asset, error -> error.span().line())
        .containsExactly(tuple(Optional.of(ErrorCode.UNKNOWN_COLUMN), Optional.of("c"), 5));
  }

  @Test
  void aMissingPluginIsNamed() {
    Path jar = folder.resolve("gone.jar");

    assertThat(failureOf(job(CUSTOM).plugin(jar).build()))
        .hasMessage("error[E-IO-001]: the plugin `" + jar + "` does not exist");
  }
}
