package dev.teckel.internal.cli.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.common.Limits;
import dev.teckel.model.diagnostic.ErrorCode;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the manual in step with the code, and with itself. */
class ManualTest {
  private static final Pattern LINK = Pattern.compile("]\\((?!\\w+:)([\\w./-]+)(?:#[\\w-]*)?\\)");
  private static final Pattern CODE =
      Pattern.compile("(?m)^\\| `(E-[\\w-]+)` \\| [^|]+\\. \\| [^|]+\\. \\|$");
  private static final Pattern ROW = Pattern.compile("(?m)^\\| ([\\w ]+) \\| (\\d[^|]*) \\|");

  private static String page(String name) throws IOException {
    return Files.readString(Page.REPOSITORY.resolve("docs").resolve(name));
  }

  @Test
  void everyLimitIsListedWithItsValue() throws Exception {
    Map<String, String> limits = new HashMap<>();
    for (Field limit : Limits.class.getFields()) {
      long value = limit.getLong(null);
      limits.put(
          limit.getName(),
          limit.getName().endsWith("_BYTES")
              ? (value >> 20) + " MiB"
              : String.format(Locale.ROOT, "%,d", value));
    }
    assertThat(
            ROW.matcher(page("limits.md"))
                .results()
                .collect(
                    Collectors.toMap(
                        row -> row.group(1).toUpperCase(Locale.ROOT).replace(' ', '_'),
                        row -> row.group(2))))
        .containsExactlyInAnyOrderEntriesOf(limits);
  }

  @Test
  void everyCodeHasAMeaningAndARemedy() throws IOException {
    assertThat(CODE.matcher(page("errors.md")).results().map(row -> row.group(1)))
        .containsExactlyInAnyOrderElementsOf(
            Arrays.stream(ErrorCode.values()).map(ErrorCode::code).toList());
  }

  @ParameterizedTest
  @MethodSource("dev.teckel.internal.cli.docs.Page#all")
  void linksLeadToFiles(Page page) {
    assertThat(LINK.matcher(page.text()).results().map(link -> link.group(1)))
        .as("%s", page)
        .allMatch(link -> Files.exists(page.file().resolveSibling(link)));
  }
}
