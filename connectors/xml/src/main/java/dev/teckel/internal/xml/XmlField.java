package dev.teckel.internal.xml;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.OpeningInput;
import dev.teckel.internal.files.read.option.TextOptions;
import dev.teckel.internal.files.read.value.DecimalMarks;
import dev.teckel.internal.files.read.value.ValueReader;
import dev.teckel.internal.files.read.value.Verdict;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How the elements of one name become a column, or a field of a struct.
 *
 * @param reader for a plain value; nothing for a struct of {@code fields}
 * @param source the name of its elements, or empty for the text of their parent
 */
record XmlField(
    String name,
    String source,
    boolean repeats,
    Optional<ValueReader> reader,
    List<XmlField> fields) {
  /** The fields of the elements that have a shape. Types follow the rules of CSV. */
  static List<XmlField> inferred(XmlShape shape, DecimalMarks marks, OpeningInput reading) {
    List<XmlField> fields = new ArrayList<>();
    String valueTag = reading.options().xml().valueTag();
    if (shape.hasText() && shape.children().containsKey(valueTag)) {
      throw InputProblems.failed(
          reading.origin(),
          ErrorCode.DUPLICATE_COLUMN,
          "has both text and a field named `" + valueTag + "` in one element",
          "give `valueTag` another name");
    }
    if (shape.hasText()) {
      fields.add(new XmlField(valueTag, "", false, reader(shape, marks, reading), List.of()));
    }
    shape
        .children()
        .forEach(
            (name, child) -> {
              boolean plain = child.children().isEmpty();
              fields.add(
                  new XmlField(
                      name,
                      name,
                      child.repeats(),
                      plain ? reader(child, marks, reading) : Optional.empty(),
                      plain ? List.of() : inferred(child, marks, reading)));
            });
    return fields;
  }

  private static Optional<ValueReader> reader(
      XmlShape shape, DecimalMarks marks, OpeningInput reading) {
    TextOptions options = reading.options().text();
    return Verdict.of(shape.facts(), marks, options.dateFormat(), options.timestampFormat())
        .or(() -> Optional.of(ValueReader.of(SimpleType.STRING)));
  }

  /** The fields that a schema declares. One that no element has is refused if it seems a slip. */
  static List<XmlField> declared(StructType schema, XmlShape shape, OpeningInput reading) {
    List<String> seen = List.copyOf(shape.children().keySet());
    List<String> undeclared =
        seen.stream().filter(name -> Names.matches(name, schema.names()).isEmpty()).toList();
    List<XmlField> fields = new ArrayList<>();
    for (StructType.Field field : schema.fields()) {
      List<Integer> matches = Names.matches(field.name(), seen);
      boolean ownText =
          matches.isEmpty() && field.name().equals(reading.options().xml().valueTag());
      if (matches.isEmpty() && !ownText) {
        // XML leaves out what is NULL, as JSON does.
        String prefixed =
            "(?i)(%s)?(.*:)?%s"
                .formatted(
                    Pattern.quote(reading.options().xml().attributePrefix()),
                    Pattern.quote(field.name()));
        undeclared.stream()
            .filter(name -> name.matches(prefixed))
            .findFirst()
            .or(() -> wrapped(prefixed, shape, undeclared, undeclared.size() == seen.size()))
            .or(() -> Names.misspelled(field.name(), undeclared))
            .ifPresent(near -> reading.absent(field.name(), Optional.of(near)));
      }
      String source = ownText ? "" : matches.isEmpty() ? field.name() : seen.get(matches.get(0));
      for (String other : seen) {
        if (other.equalsIgnoreCase(source)
            && !other.equals(source)
            && !schema.names().contains(other)) {
          throw InputProblems.failed(
              reading.origin(),
              ErrorCode.DATA,
              "has both `" + source + "` and `" + other + "`, and its `schema` would read only one",
              "declare each as it is spelled");
        }
      }
      DataType one = field.type() instanceof ArrayType array ? array.element() : field.type();
      boolean repeats = field.type() instanceof ArrayType;
      fields.add(
          one instanceof StructType struct
              ? new XmlField(
                  field.name(),
                  source,
                  repeats,
                  Optional.empty(),
                  declared(struct, shape.children().getOrDefault(source, new XmlShape()), reading))
              : new XmlField(
                  field.name(),
                  source,
                  repeats,
                  Optional.of(ValueReader.of(one, reading.options().text().patternFor(one))),
                  List.of()));
    }
    return fields;
  }

  /**
   * How to declare a field that lies deeper, within one of these children.
   *
   * @param inArrays whether to look into those that repeat too, which cannot give one value
   */
  private static Optional<String> wrapped(
      String pattern, XmlShape shape, Collection<String> children, boolean inArrays) {
    for (String name : children) {
      XmlShape child = Objects.requireNonNull(shape.children().get(name));
      Set<String> inner = child.children().keySet();
      Optional<String> found =
          inner.stream()
              .filter(field -> field.matches(pattern))
              .findFirst()
              .map(field -> field + " …")
              .or(() -> wrapped(pattern, child, inner, inArrays));
      if (found.isPresent() && (inArrays || !child.repeats())) {
        return Optional.of(name + " struct<" + found.get() + ">");
      }
    }
    return Optional.empty();
  }

  static StructType struct(List<XmlField> fields) {
    return new StructType(
        fields.stream().map(field -> new StructType.Field(field.name(), field.type())).toList());
  }

  DataType type() {
    DataType one = reader.map(ValueReader::type).orElseGet(() -> struct(fields));
    return repeats ? new ArrayType(one) : one;
  }

  /** Its own reader, or those of all its fields. */
  Stream<ValueReader> readers() {
    return Stream.concat(reader.stream(), fields.stream().flatMap(XmlField::readers));
  }
}
