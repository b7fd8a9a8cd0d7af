package dev.teckel.internal.runtime.run;

import dev.teckel.internal.files.path.Credentials;
import dev.teckel.internal.runtime.metadata.PersonalData;
import dev.teckel.internal.runtime.metadata.PersonalNames;
import dev.teckel.internal.runtime.metadata.Quotations;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.Source;
import dev.teckel.model.type.StructType;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hides secrets, logins and personal data in all that leaves a run. A secret is recognised in any
 * letter case, in the forms that quoting and encoding give it, line by line, and where a message
 * cut it short.
 */
public final class Mask {
  /** What stands in the place of a hidden value. */
  public static final String HIDDEN = "***";

  /** This much of a secret is hidden wherever it appears; less would hide ordinary words. */
  private static final int FRAGMENT = 12;

  /** This much is hidden as a line of a secret, or beside an ellipsis. */
  private static final int SHORT_FRAGMENT = 3;

  private static final List<String> ELLIPSES = List.of("...", "…");

  private final Set<String> needles = ConcurrentHashMap.newKeySet();
  private final Set<String> fragments = ConcurrentHashMap.newKeySet();

  private final PersonalNames personalNames = new PersonalNames();

  private final Map<String, Set<String>> personalInputs = new HashMap<>();
  private Optional<Pipeline> pipeline = Optional.empty();
  private String documents = "";
  private Optional<PersonalData> personalData = Optional.empty();

  /** Hides what a pipeline tags {@code pii} from now on, given the text of its documents. */
  public synchronized void protect(Pipeline tagged, String text) {
    pipeline = Optional.of(tagged);
    documents = text;
    personalData = Optional.empty();
  }

  /** Hides these columns of an input too, or all of them if none is named. */
  public synchronized void addPersonal(String input, Set<String> columns) {
    personalInputs.merge(
        input,
        columns,
        (some, others) ->
            some.isEmpty() || others.isEmpty()
                ? Set.of()
                : Stream.concat(some.stream(), others.stream()).collect(Collectors.toSet()));
    personalData = Optional.empty();
  }

  /** What {@link #addPersonal} was given. */
  public synchronized Map<String, Set<String>> personalInputs() {
    return Map.copyOf(personalInputs);
  }

  /** The names that are personal in an asset, if any are, as {@link #addPersonal} takes them. */
  public Optional<Set<String>> personalIn(String asset) {
    return personalData().flatMap(data -> data.columns(asset));
  }

  /** Shows personal data from now on, for someone who asked to see it. */
  public synchronized void revealPersonalData() {
    pipeline = Optional.empty();
    personalData = Optional.empty();
  }

  /** The graph is walked at the first question, which most runs never ask. */
  private synchronized Optional<PersonalData> personalData() {
    if (personalData.isEmpty()) {
      personalData = pipeline.map(tagged -> new PersonalData(tagged, personalInputs));
    }
    return personalData;
  }

  /** A value of an asset's column, or a figure of its values, as it may be shown. */
  public Object value(String asset, String column, Object value) {
    return isPersonal(asset, column) ? HIDDEN : value;
  }

  /** Hides the names that a step, such as a pivot, has made from personal values. */
  public void addNames(Source step, Supplier<StructType> result) {
    for (ColumnName column : PersonalNames.madeFrom(step)) {
      if (isPersonal(step.dependencies().get(0).name(), column.text())) {
        result.get().fields().stream()
            .map(StructType.Field::name)
            .filter(name -> !isInDocuments(name))
            .forEach(personalNames::add);
      }
    }
  }

  public boolean isPersonal(String asset, String column) {
    return personalData().filter(data -> data.isPersonal(asset, column)).isPresent();
  }

  private synchronized boolean isInDocuments(String text) {
    return documents.contains(text);
  }

  private synchronized Diagnostic withoutPersonalData(Diagnostic diagnostic) {
    return Quotations.mayShowData(diagnostic)
        ? personalData()
            .map(data -> new Quotations(data, documents, HIDDEN).hide(diagnostic))
            .orElse(diagnostic)
        : diagnostic;
  }

  /** Hides what another has learned to hide in text. */
  public void addAll(Mask other) {
    needles.addAll(other.needles);
    fragments.addAll(other.fragments);
    other.personalNames.all().forEach(personalNames::add);
  }

  /** Hides a value from now on. */
  public void add(String secret) {
    for (String form : forms(secret)) {
      if (!form.isBlank()) {
        addForm(fold(form));
      }
    }
  }

  private static Set<String> forms(String secret) {
    Set<String> forms = new HashSet<>(List.of(secret, secret.strip()));
    secret
        .lines()
        .map(String::strip)
        .filter(line -> line.length() >= SHORT_FRAGMENT)
        .forEach(forms::add);
    String encoded = URLEncoder.encode(secret, StandardCharsets.UTF_8);
    forms.add(encoded);
    forms.add(encoded.replace("+", "%20"));
    forms.add(secret.replace(" ", "%20"));
    forms.add(
        Base64.getEncoder()
            .withoutPadding()
            .encodeToString(secret.getBytes(StandardCharsets.UTF_8)));
    forms.add(secret.replace("'", "'\\''"));
    String escaped =
        secret.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t");
    for (String quote : List.of("'", "\"", "`")) {
      forms.add(secret.replace(quote, quote + quote));
      forms.add(escaped.replace(quote, "\\" + quote));
    }
    return forms;
  }

  private void addForm(String form) {
    needles.add(form);
    for (int start = 0; start + FRAGMENT <= form.length(); start++) {
      fragments.add(form.substring(start, start + FRAGMENT));
    }
    for (int length = SHORT_FRAGMENT; length < Math.min(FRAGMENT, form.length()); length++) {
      for (String ellipsis : ELLIPSES) {
        needles.add(form.substring(0, length) + ellipsis);
        needles.add(ellipsis + form.substring(form.length() - length));
      }
    }
  }

  /** The text without any secret or personal name. */
  public String text(String given) {
    String text = Credentials.hiddenInUrls(given);
    BitSet hidden = personalNames.find(text);
    if (!needles.isEmpty()) {
      hidden.or(find(fold(text)));
    }
    StringBuilder shown = new StringBuilder();
    int from = 0;
    for (int start = hidden.nextSetBit(0); start >= 0; start = hidden.nextSetBit(from)) {
      shown.append(text, from, start).append(HIDDEN);
      from = hidden.nextClearBit(start);
    }
    return shown.append(text, from, text.length()).toString();
  }

  private BitSet find(String folded) {
    BitSet hidden = new BitSet();
    for (String needle : needles) {
      for (int at = folded.indexOf(needle); at >= 0; at = folded.indexOf(needle, at + 1)) {
        hidden.set(at, at + needle.length());
      }
    }
    for (int at = 0; at + FRAGMENT <= folded.length(); at++) {
      if (fragments.contains(folded.substring(at, at + FRAGMENT))) {
        hidden.set(at, at + FRAGMENT);
      }
    }
    return hidden;
  }

  /** Lower case that keeps every character's position, as {@link String#toLowerCase} does not. */
  private static String fold(String text) {
    char[] characters = text.toCharArray();
    for (int i = 0; i < characters.length; i++) {
      characters[i] = Character.toLowerCase(characters[i]);
    }
    return new String(characters);
  }

  public Diagnostic diagnostic(Diagnostic given) {
    Diagnostic diagnostic = withoutPersonalData(given);
    String message = text(diagnostic.message());
    Optional<String> help = diagnostic.help().map(this::text);
    return new Diagnostic(
        diagnostic.level(),
        diagnostic.code(),
        message,
        diagnostic.asset().map(this::text),
        span(diagnostic.span()),
        diagnostic.notes().stream().map(this::text).toList(),
        help,
        message.equals(given.message()) && help.equals(given.help()) ? given.facts() : Map.of());
  }

  Span span(Span span) {
    return span.withLines(place -> text(Credentials.hiddenInLine(place.lineText())));
  }

  /** The failure without any secret. Its causes are replaced by copies, with the same traces. */
  public TeckelException failure(TeckelException failure) {
    List<Diagnostic> shown = failure.diagnostics().stream().map(this::diagnostic).toList();
    if (needles.isEmpty() && shown.equals(failure.diagnostics())) {
      return failure;
    }
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    // An engine's exception repeats the value, in a form that only it knows.
    boolean personal =
        failure.diagnostics().stream().anyMatch(each -> !withoutPersonalData(each).equals(each));
    TeckelException masked =
        new TeckelException(
            failure.kind(), shown, personal ? null : copy(failure.getCause(), seen));
    masked.setStackTrace(failure.getStackTrace());
    return masked;
  }

  private @Nullable Throwable copy(@Nullable Throwable cause, Set<Throwable> seen) {
    if (cause == null || !seen.add(cause)) {
      return null;
    }
    Throwable copy = new RuntimeException(text(cause.toString()), copy(cause.getCause(), seen));
    copy.setStackTrace(cause.getStackTrace());
    return copy;
  }
}
