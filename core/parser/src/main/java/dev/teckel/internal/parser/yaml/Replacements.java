package dev.teckel.internal.parser.yaml;

import dev.teckel.internal.common.Fact;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The lists that merging replaced whole, which those who expect them to be joined are told of. */
public final class Replacements {
  private static final List<String> ENDPOINTS =
      List.of("input", "output", "streamingInput", "streamingOutput");
  private static final List<String> DEFINING = List.of("input", "streamingInput", "transformation");
  private static final Set<ErrorCode> UNDEFINED =
      Set.of(
          ErrorCode.UNKNOWN_ASSET,
          ErrorCode.UNKNOWN_EXPOSED_ASSET,
          ErrorCode.INVALID_OUTPUT_REFERENCE);
  private static final Set<ErrorCode> INCOMPLETE =
      Set.of(ErrorCode.MISSING_FIELD, ErrorCode.OPERATION_COUNT);

  /** A section, the names that it had, and the files of the old list and the new. */
  private record Replaced(String section, List<String> names, String from, String by) {
    boolean causes(Diagnostic error) {
      if (error.code().filter(UNDEFINED::contains).isPresent()) {
        return DEFINING.contains(section)
            && Fact.UNKNOWN_NAME.of(error).filter(names::contains).isPresent();
      }
      return error.code().filter(INCOMPLETE::contains).isPresent()
          && error.span().file().equals(by)
          && Fact.OUTPUT.of(error).isEmpty() == DEFINING.contains(section)
          && error.asset().filter(names::contains).isPresent();
    }
  }

  private final List<Replaced> replaced = new ArrayList<>();

  /** Notes what {@code top} replaces, and gives an error if it is another pipeline altogether. */
  public Optional<Diagnostic> note(Node.Mapping base, Node.Mapping top) {
    top.entries()
        .forEach(
            (section, entry) -> {
              Node.Entry old = base.entries().get(section);
              if (old != null && (ENDPOINTS.contains(section) || DEFINING.contains(section))) {
                replaced.add(
                    new Replaced(
                        section,
                        names(base, section),
                        old.key().span().file(),
                        entry.key().span().file()));
              }
            });
    List<String> sections =
        ENDPOINTS.stream().filter(section -> !names(base, section).isEmpty()).toList();
    boolean another =
        sections.stream().anyMatch(DEFINING::contains)
            && !DEFINING.containsAll(sections)
            && sections.stream().noneMatch(section -> names(top, section).isEmpty())
            && sections.stream()
                .allMatch(
                    section -> Collections.disjoint(names(base, section), names(top, section)));
    if (!another) {
      return Optional.empty();
    }
    YamlScalar key = Objects.requireNonNull(top.entries().get(sections.get(0))).key();
    YamlScalar oldKey = Objects.requireNonNull(base.entries().get(sections.get(0))).key();
    return Optional.of(
        Diagnostic.error(
                ErrorCode.FIELD,
                "`%s` replaces every input and output of `%s`, so these are two pipelines"
                    .formatted(key.span().file(), oldKey.span().file()))
            .at(key.span())
            .withNote(
                "files that are given together are merged, and a list replaces the one before")
            .withHelp("run each file by itself"));
  }

  /** The error, with a note if a replaced list is its likely cause. */
  public Diagnostic explain(Diagnostic error) {
    return replaced.stream()
        .filter(list -> list.causes(error))
        .findFirst()
        .map(
            list ->
                error.withNote(
                    "`%s` of `%s` replaces the whole list in `%s`; lists are not merged"
                        .formatted(list.section(), list.by(), list.from())))
        .orElse(error);
  }

  private static List<String> names(Node.Mapping document, String section) {
    return document.items(section).stream()
        .flatMap(item -> Stream.of(item.field("name"), side(item, "pass"), side(item, "fail")))
        .flatMap(
            name ->
                name.orElse(null) instanceof YamlScalar text
                    ? Stream.of(text.value())
                    : Stream.empty())
        .toList();
  }

  private static Optional<Node> side(Node step, String key) {
    return step.field("split").flatMap(split -> split.field(key));
  }
}
