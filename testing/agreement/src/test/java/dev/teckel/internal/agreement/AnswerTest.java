package dev.teckel.internal.agreement;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;

class AnswerTest {
  private static Optional<String> difference(String expected, String found, boolean ordered) {
    return Answer.ofOutput(expected.replace('\'', '"'))
        .difference(Answer.ofOutput(found.replace('\'', '"')), ordered);
  }

  @Test
  void orderCountsOnlyWhereItIsDefined() {
    assertThat(difference("{'a':1}\n{'a':2}", "{'a':2}\n{'a':1}", false)).isEmpty();
    assertThat(difference("{'a':1}\n{'a':2}", "{'a':2}\n{'a':1}", true))
        .contains("a = 2 instead of 1");
  }

  @Test
  void repeatsAndColumnsCount() {
    assertThat(difference("{'a':1}\n{'a':1}", "{'a':1}\n{'a':2}", false))
        .contains("a = 2 instead of 1");
    assertThat(difference("{'a':1}", "", false)).contains("0 rows instead of 1 rows");
    assertThat(difference("{'a':1,'b':2}", "{'b':2,'a':1}", false)).contains("other columns");
  }

  @Test
  void onlyRoughColumnsHaveATolerance() {
    assertThat(difference("{'rough_1':[0.3]}", "{'rough_1':[0.30000000000000004]}", true))
        .isEmpty();
    assertThat(difference("{'rough_1':0.3}", "{'rough_1':0.3001}", true)).isPresent();
    assertThat(difference("{'rough_1':Infinity}", "{'rough_1':0.3}", true)).isPresent();
    assertThat(difference("{'real_1':0.3}", "{'real_1':0.30000000000000004}", true)).isPresent();
    assertThat(difference("{'a':9007199254740993}", "{'a':9007199254740992}", true)).isPresent();
    assertThat(difference("{'a':5}", "{'a':5.0}", true)).isPresent();
    assertThat(difference("{'a':1e+22}", "{'a':1.0E22}", true)).isEmpty();
  }

  @Test
  void failuresAreComparedByTheirCodes() {
    Answer overflow = new Answer("E-X-ARITHMETIC", "one");

    assertThat(overflow.difference(new Answer("E-X-ARITHMETIC", "other"), true)).isEmpty();
    assertThat(overflow.difference(new Answer("E-TYPE-001", "other"), true)).isPresent();
    assertThat(overflow.difference(Answer.ofOutput(""), true)).isPresent();
  }
}
