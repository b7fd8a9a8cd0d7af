package dev.teckel.internal.testkit;

import static dev.teckel.internal.testkit.Mismatch.require;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Runs one pipeline case in a fresh folder, and compares what happened with what it expects. */
public final class Judge {
  private static final Pattern STACK_FRAME =
      Pattern.compile("^\\s+at [\\w.$/]+\\(|^Traceback \\(most", Pattern.MULTILINE);
  private static final int LONGEST_GIST = 500;

  private final Product product;

  public Judge(Product product) {
    this.product = product;
  }

  /** What went wrong, if anything did. */
  Optional<String> verdict(Data test) {
    try (CaseFolder folder = new CaseFolder()) {
      check(test, folder);
      return Optional.empty();
    } catch (Mismatch mismatch) {
      return Optional.of(String.valueOf(mismatch.getMessage()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void check(Data test, CaseFolder folder) throws IOException {
    for (Map.Entry<String, Data> file : test.get("files").entries().entrySet()) {
      folder.write(file.getKey(), file.getValue());
    }
    folder.write("pipeline.yaml", test.get("pipeline"));
    Map<String, String> environment = new HashMap<>();
    test.get("env").entries().forEach((name, value) -> environment.put(name, value.text()));
    for (Data arguments : test.get("before").items()) {
      checkOutcome(new Data(null), product.run(folder.path(), arguments.texts(), environment));
    }
    checkOutcome(
        test,
        product.run(
            folder.path(),
            test.has("args") ? test.get("args").texts() : List.of("run", "pipeline.yaml"),
            environment));
    checkFiles(test, folder);
  }

  private static void checkOutcome(Data test, Product.Outcome outcome) {
    String said = outcome.said();
    String gist = gist(said.strip().replaceAll("\\s+", " "));
    int status = outcome.status();
    List<String> codes = test.get("error").texts();
    require(
        codes.isEmpty() || (status != 0 && codes.stream().anyMatch(said::contains)),
        () -> "expected " + String.join(" or ", codes) + ", got status " + status + ": " + gist);
    int expected =
        test.has("status")
            ? Integer.parseInt(test.get("status").text())
            : codes.isEmpty() ? 0 : status;
    require(status == expected, () -> "status " + status + ", expected " + expected + ": " + gist);
    require(!STACK_FRAME.matcher(said).find(), () -> "a stack trace was shown: " + gist);
    for (String words : test.get("says").texts()) {
      require(
          said.toLowerCase(Locale.ROOT).contains(words.toLowerCase(Locale.ROOT)),
          () -> "`" + words + "` is not in: " + gist);
    }
    for (String words : test.get("never_says").texts()) {
      require(!said.contains(words), () -> "`" + words + "` was printed");
    }
  }

  private static void checkFiles(Data test, CaseFolder folder) throws IOException {
    for (Map.Entry<String, Data> table : test.get("expect").entries().entrySet()) {
      Tables.check(table.getKey(), table.getValue(), folder.text(table.getKey()));
    }
    for (Map.Entry<String, Data> file : test.get("text").entries().entrySet()) {
      String found = folder.text(file.getKey());
      require(
          found.equals(file.getValue().text()),
          () ->
              file.getKey()
                  + " holds "
                  + gist(Data.json(found))
                  + ", expected "
                  + gist(file.getValue().toString()));
    }
    for (String name : test.get("present").texts()) {
      require(folder.holds(name), () -> name + " was not written");
    }
    for (String name : test.get("absent").texts()) {
      require(!folder.holds(name), () -> name + " must not exist");
    }
    for (String name : test.get("unchanged").texts()) {
      require(folder.isUnchanged(name), () -> name + " was changed");
    }
  }

  private static String gist(String text) {
    return text.substring(0, Math.min(text.length(), LONGEST_GIST));
  }
}
