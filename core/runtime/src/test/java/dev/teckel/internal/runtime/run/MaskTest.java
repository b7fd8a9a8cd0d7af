package dev.teckel.internal.runtime.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaskTest {
  private final Mask mask = new Mask();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          o'k a/b                | <o'k a/b>           | <***>
          o'k a/b                | <O'K A/B>           | <***>
          o'k a/b                | 'o''k a/b'          | '***'
          o'k a/b                | ?k=o%27k+a%2Fb&     | ?k=***&
          o'k a/b                | /o%27k%20a%2Fb/     | /***/
          o'k a/b                | Basic bydrIGEvYg==  | Basic ***==
          a"b                    | {"k":"a\\"b"}       | {"k":"***"}
          plum-harbour-4821-east | read `plum-h...`    | read `***`
          plum-harbour-4821-east | at harbour-4821-e!  | at ***!
          plum-harbour-4821-east | a plum, a harbour   | a plum, a harbour
          abab                   | İababab             | İ***
          """)
  void aSecretIsHiddenInEveryForm(String secret, String text, String shown) {
    mask.add(secret);

    assertThat(mask.text(text)).isEqualTo(shown);
  }

  @Test
  void eachLineOfASecretIsHidden() {
    mask.add("{\n  first\n  second\n}");

    assertThat(mask.text("{ second, first }")).isEqualTo("{ ***, *** }");
  }

  @Test
  void anEmptySecretHidesNothing() {
    mask.add("");

    assertThat(mask.text("plain text")).isEqualTo("plain text");
  }

  @Test
  void aFailureIsMaskedDownToItsLastCause() {
    mask.add("quince");
    IOException root = new IOException("no quince");
    root.addSuppressed(new IOException("quince again"));
    Diagnostic error =
        Diagnostic.error(ErrorCode.BACKEND, "saw quince")
            .withNote("quince")
            .withHelp("quince")
            .at(new Span("p.yaml", 1, 1, 1, "k: quince"));

    TeckelException masked =
        mask.failure(TeckelException.failed(error, new IllegalStateException("quince", root)));

    assertThat(Throwables.getStackTrace(masked))
        .doesNotContain("quince")
        .contains("java.io.IOException: no ***");
  }
}
