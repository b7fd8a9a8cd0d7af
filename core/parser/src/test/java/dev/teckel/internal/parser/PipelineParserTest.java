package dev.teckel.internal.parser;

import static dev.teckel.internal.parser.Parsing.document;
import static dev.teckel.internal.parser.Parsing.parse;
import static dev.teckel.internal.parser.Parsing.source;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.internal.parser.expr.ExpressionPrinter;
import dev.teckel.internal.parser.expr.SourceExpressions;
import dev.teckel.internal.parser.input.Document;
import dev.teckel.internal.parser.step.Steps;
import dev.teckel.model.Config;
import dev.teckel.model.Pipeline;
import dev.teckel.model.Trigger;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.quality.Rule;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.columns.Select;
import dev.teckel.model.source.combine.Merge;
import dev.teckel.model.source.rows.Limit;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PipelineParserTest {
  private final ParsedPipeline everything = parse(Parsing.everything(), Map.of("token", "hush"));

  @Test
  void readsEveryTransformationOfTheModel() {
    assertThat(everything.pipeline().transformations().stream().<Class<?>>map(Source::getClass))
        .containsExactlyInAnyOrder(Source.class.getPermittedSubclasses());
    assertThat(everything.pipeline().transformations())
        .extracting(Source::operation)
        .containsExactlyInAnyOrderElementsOf(Steps.operations());
  }

  @Test
  void readsEveryCheckOfTheModel() {
    assertThat(
            everything.pipeline().quality().get(0).checks().stream()
                .<Class<?>>map(check -> check.rule().getClass()))
        .containsExactlyInAnyOrder(Rule.class.getPermittedSubclasses());
  }

  @Test
  void readsTheOtherSections() {
    Pipeline pipeline = everything.pipeline();
    assertThat(pipeline.streamingInputs().get(0).trigger())
        .contains(new Trigger(Trigger.Kind.PROCESSING_TIME, Duration.ofSeconds(10)));
    assertThat(pipeline.inputs().get(0).options())
        .containsExactly(
            Map.entry("header", "true"),
            Map.entry("nullValue", "NULL"),
            Map.entry("schema", "a long"));
    assertThat(pipeline.metadata().meta().toString())
        .isEqualTo("{n=1, list=[true, null, 2.50], x-kept={a=b}}");
    assertThat(pipeline.config().components())
        .extracting(Config.Component::className)
        .containsExactly("com.example.Xml");
    assertThat(pipeline.assetMetadata().get("select").removeTags()).containsExactly("pii");
    assertThat(everything.warnings()).isEmpty();
  }

  @Test
  void listsWhatIsBeyondTheSpecification() {
    assertThat(everything.extensions())
        .extracting(use -> use.message().replace(", which is beyond the specification", ""))
        .containsExactly(
            "asset `t` uses the option `schema`",
            "asset `where` uses `ILIKE`",
            "asset `group` uses an expression in `by`",
            "asset `group` uses the function `median`",
            "asset `flatten` uses `outer`",
            "asset `scd2` uses `closeMissing`",
            "asset `assertion` uses `rejects`");
  }

  @Test
  void findsTheExpressionsOfATransformation() {
    Source merge =
        everything.pipeline().transformations().stream()
            .filter(Merge.class::isInstance)
            .findFirst()
            .orElseThrow();
    assertThat(SourceExpressions.expressions(merge))
        .extracting(Expression::text)
        .containsExactly("t.a = web-orders.a", "a > 1", "NULL");
  }

  @Test
  void anAssetWithHyphensQualifiesAColumn() {
    Merge merge =
        (Merge)
            everything.pipeline().transformations().stream()
                .filter(Merge.class::isInstance)
                .findFirst()
                .orElseThrow();
    assertThat(ExpressionPrinter.print(merge.on().get(0).tree())).isEqualTo("t.a = `web-orders`.a");
  }

  @Test
  void textThatMayNameAColumnKeepsItsProblem() {
    Select select =
        (Select)
            source(
                "select: {from: t, columns: ['6\" nail', Price (USD), Sold as Seen Items, uper(a)]}",
                Map.of());
    assertThat(select.columns())
        .extracting(column -> column.problem().flatMap(Diagnostic::code).orElseThrow())
        .containsExactly(
            ErrorCode.SYNTAX, ErrorCode.FUNCTION, ErrorCode.SYNTAX, ErrorCode.FUNCTION);
  }

  @Test
  void anOverlayMergesMappingsAndReplacesLists() {
    Document base =
        new Document(
            "base.yaml",
            document("config: {backend: a, cache: {autoCacheThreshold: 2}}")
                .replace("t.csv", "'${UNSET}'"));
    Document top =
        new Document(
            "top.yaml", "config: {backend: b}\ninput: [{name: t, format: json, path: u.json}]");
    Pipeline pipeline =
        parse(List.of(base, top, new Document("empty.yaml", "# nothing\n")), Map.of()).pipeline();
    assertThat(pipeline.config().backend()).contains("b");
    assertThat(pipeline.config().cache().autoCacheThreshold()).hasValue(2);
    assertThat(pipeline.inputs())
        .singleElement()
        .satisfies(input -> assertThat(input.origin().span()).hasToString("top.yaml:2:16"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void readsWhatWindowsEditorsSave(String encoding) {
    String yaml = Parsing.everything();
    byte[] bytes = ("\uFEFF" + yaml.replace("\n", "\r\n")).getBytes(Charset.forName(encoding));
    assertThat(parse(List.of(Document.read("p.yaml", bytes)), Map.of("token", "hush")))
        .isEqualTo(everything);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "limit:\t{from: t,\tcount: 1}\t",
        "limit:\t# note\n  from:\tt\t\n\t\n  count: 1\t# one\n\t# end",
        "limit:\t\n  from: 't'\t\n  count:\t\t1\n \t \n"
      })
  void tabsMayStandWhereverTheyDoNotIndent(String operation) {
    assertThat(((Limit) source(operation, Map.of())).count()).isEqualTo(1);
  }

  @Test
  void anotherEncodingIsNamedAsTheCause() {
    assertThatThrownBy(
            () -> Document.read("p.yaml", "a: 1\nb: café\n".getBytes(StandardCharsets.ISO_8859_1)))
        .hasMessage(
            """
        error[E-X-SYNTAX]: `p.yaml` is not UTF-8 text
         --> p.yaml:2:7
          = help: save the file with the encoding UTF-8""");
  }
}
