package dev.teckel.internal.files.read.json;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.value.Numbers;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The kinds of value that were seen at one place of the records, and the shapes within them. */
final class Shape {
  static final int BOOLEAN = 1;
  static final int STRING = 1 << 1;
  static final int OBJECT = 1 << 2;
  static final int ARRAY = 1 << 3;

  /** A whole number that both a long and a double hold. */
  static final int WHOLE = 1 << 4;

  /** A whole number that only a long holds. */
  static final int LARGE_WHOLE = 1 << 5;

  static final int FRACTION = 1 << 6;
  static final int NON_FINITE = 1 << 7;

  /** A number that neither holds. */
  static final int HUGE = 1 << 8;

  /** Beside {@link #WHOLE}, for {@code -0}. Engines differ on whether a double keeps that sign. */
  static final int MINUS_ZERO = 1 << 9;

  static final int ALWAYS_EXACT_LENGTH = 15;

  private final String key;
  private final Map<String, Shape> fields = new LinkedHashMap<>();
  private @Nullable Shape element;
  private int kinds;

  /** In place of the fields, once the keys of the objects are known to be data. */
  private @Nullable Shape values;

  /** The keys of all the objects seen here, counted as often as they occur. */
  private long members;

  /**
   * Objects mostly repeat their keys in one order, so the next key is guessed and seldom looked up.
   */
  private @Nullable Shape likelyFirst;

  private @Nullable Shape likelyNext;
  private @Nullable KeyGuess spelling;

  /**
   * The objects seen here, and for a field, the count at the last that had it. Together they find a
   * repeated key.
   */
  private long objects;

  private long seenIn;

  Shape() {
    this("");
  }

  private Shape(String key) {
    this.key = key;
  }

  static int ofNumber(byte[] bytes, int from, int to, boolean whole, boolean exponent) {
    if (!whole) {
      boolean exact =
          (!exponent && to - from <= ALWAYS_EXACT_LENGTH) || Numbers.isExactDouble(bytes, from, to);
      return exact ? FRACTION : HUGE;
    }
    if (to - from <= ALWAYS_EXACT_LENGTH || Numbers.isExactDouble(bytes, from, to)) {
      return WHOLE;
    }
    return Numbers.isLong(bytes, from, to) ? LARGE_WHOLE : HUGE;
  }

  /** Steps over a value, and takes it in. */
  void add(JsonCursor cursor, int depth, FieldBudget budget) {
    int first = cursor.peek();
    if (first == '"') {
      cursor.skipString();
      kinds |= STRING;
    } else if (first == '{') {
      addObject(cursor, depth, budget);
    } else if (first == '[') {
      addArray(cursor, depth, budget);
    } else {
      int kind = cursor.skipLiteral();
      // A number that the window cuts off may be of another kind than it seems.
      kinds |= cursor.bytes()[cursor.position()] == 0 ? 0 : kind;
    }
  }

  private void addObject(JsonCursor cursor, int depth, FieldBudget budget) {
    kinds |= OBJECT;
    long object = ++objects;
    boolean member = cursor.enter('}', depth);
    if (values != null) {
      addEntries(cursor, depth, budget, member, new HashSet<>());
      return;
    }
    for (Shape previous = null; member; member = cursor.more('}')) {
      Shape field = previous == null ? likelyFirst : previous.likelyNext;
      cursor.peek();
      if (field == null || field.spelling == null || !cursor.takes(field.spelling)) {
        if (depth > 0 && budget.cannotWait(fields.size())) {
          Set<String> keys = keysOf(object);
          becomeMap(budget);
          addEntries(cursor, depth, budget, true, keys);
          return;
        }
        field = lookUp(cursor, budget);
        if (previous == null) {
          likelyFirst = field;
        } else {
          previous.likelyNext = field;
        }
      }
      if (field.seenIn == object) {
        throw repeated(field.key);
      }
      field.seenIn = object;
      members++;
      field.add(cursor, depth + 1, budget);
      previous = field;
    }
  }

  private Set<String> keysOf(long object) {
    return fields.values().stream()
        .filter(field -> field.seenIn == object)
        .map(field -> field.key)
        .collect(Collectors.toCollection(HashSet::new));
  }

  /** Takes in the rest of an object as a map's entries, after those with some keys. */
  private void addEntries(
      JsonCursor cursor, int depth, FieldBudget budget, boolean any, Set<String> keys) {
    for (boolean member = any; member; member = cursor.more('}')) {
      String name = cursor.key();
      cursor.colon();
      if (!keys.add(name)) {
        throw repeated(name);
      }
      Objects.requireNonNull(values).add(cursor, depth + 1, budget);
    }
  }

  static Misfit repeated(String key) {
    return Misfit.content(
        "an object has the key " + InputProblems.excerpt(key) + " twice",
        "keep one of the two, or set `mode: DROPMALFORMED`");
  }

  private Shape lookUp(JsonCursor cursor, FieldBudget budget) {
    int from = cursor.position();
    String name = cursor.key();
    cursor.colon();
    Shape field = fields.get(name);
    if (field == null) {
      budget.spend();
      field = new Shape(name);
      fields.put(name, field);
    }
    if (field.spelling == null) {
      field.spelling = new KeyGuess(cursor.bytes(), from, cursor.position());
    }
    return field;
  }

  private void addArray(JsonCursor cursor, int depth, FieldBudget budget) {
    kinds |= ARRAY;
    if (element == null) {
      element = new Shape();
    }
    for (boolean member = cursor.enter(']', depth); member; member = cursor.more(']')) {
      element.add(cursor, depth + 1, budget);
    }
  }

  /** Takes in the shape of later records. */
  void merge(Shape other, FieldBudget budget) {
    kinds |= other.kinds;
    if (other.element != null) {
      element = element == null ? new Shape() : element;
      element.merge(other.element, budget);
    }
    objects += other.objects;
    members += other.members;
    if (values != null || other.values != null) {
      Shape mine = becomeMap(budget);
      other.contents().forEach(value -> mine.merge(value, budget));
      return;
    }
    for (Shape field : other.fields.values()) {
      if (!fields.containsKey(field.key)) {
        budget.spend();
      }
      fields.computeIfAbsent(field.key, name -> new Shape(name)).merge(field, budget);
    }
  }

  boolean isMap() {
    return values != null;
  }

  void outline(List<String> words) {
    words.add(Integer.toString(kinds));
    if (element != null) {
      element.outline(words);
    }
    words.add(Integer.toString(fields.size()));
    for (Shape field : fields.values()) {
      words.add(field.key);
      field.outline(words);
    }
  }

  void mergeOutline(Iterator<String> words) {
    int added = Integer.parseInt(words.next());
    kinds |= added;
    if ((added & ARRAY) != 0) {
      element = element == null ? new Shape() : element;
      element.mergeOutline(words);
    }
    for (int count = Integer.parseInt(words.next()); count > 0; count--) {
      fields.computeIfAbsent(words.next(), name -> new Shape(name)).mergeOutline(words);
    }
  }

  /** Gives up the fields for one shape of all their values, and returns it. */
  Shape becomeMap(FieldBudget budget) {
    if (values == null) {
      Shape merged = new Shape();
      fields.values().forEach(field -> merged.merge(field, budget));
      fields.clear();
      likelyFirst = null;
      values = merged;
    }
    return values;
  }

  /** The shapes within the objects seen here. */
  private Collection<Shape> contents() {
    return values == null ? fields.values() : List.of(values);
  }

  /** The shapes within this one, at any depth, each before those within it. */
  List<Shape> descendants() {
    List<Shape> all = new ArrayList<>();
    addChildren(all);
    for (int i = 0; i < all.size(); i++) {
      all.get(i).addChildren(all);
    }
    return all;
  }

  void addChildren(Collection<Shape> shapes) {
    shapes.addAll(contents());
    if (element != null) {
      shapes.add(element);
    }
  }

  /** How many different keys the objects have; none for a map. */
  int keys() {
    return fields.size();
  }

  /** How many keys an object has on average. */
  double keysEach() {
    return (double) members / objects;
  }

  /** The type that holds every value seen here. */
  DataType type() {
    if (kinds == OBJECT) {
      return values == null ? struct() : new MapType(SimpleType.STRING, values.type());
    }
    if (kinds == ARRAY) {
      return new ArrayType(Objects.requireNonNull(element).type());
    }
    if (isOnly(WHOLE | MINUS_ZERO | LARGE_WHOLE)) {
      return SimpleType.LONG;
    }
    if (isOnly(WHOLE | MINUS_ZERO | FRACTION | NON_FINITE)) {
      return SimpleType.DOUBLE;
    }
    return kinds == BOOLEAN ? SimpleType.BOOLEAN : SimpleType.STRING;
  }

  StructType struct() {
    return TypeTrees.structOf(
        fields.entrySet(), Map.Entry::getKey, field -> field.getValue().type());
  }

  /** The fields that are strings although some of their values are numbers. */
  List<String> numbersKeptAsText() {
    return fields.values().stream()
        .filter(field -> (field.kinds & (WHOLE | LARGE_WHOLE | FRACTION | HUGE)) != 0)
        .filter(field -> field.type() == SimpleType.STRING)
        .map(field -> field.key)
        .toList();
  }

  private boolean isOnly(int allowed) {
    return kinds != 0 && (kinds & ~allowed) == 0;
  }

  /** Whether these values are already of the type of a shape that includes them. */
  boolean isPlainWithin(Shape whole) {
    if (whole.kinds == ARRAY) {
      return element == null || element.isPlainWithin(Objects.requireNonNull(whole.element));
    }
    if (whole.kinds == OBJECT && whole.values != null) {
      Shape all = whole.values;
      return contents().stream().allMatch(value -> value.isPlainWithin(all));
    }
    if (whole.kinds == OBJECT) {
      return fields.values().stream()
          .allMatch(
              field -> field.isPlainWithin(Objects.requireNonNull(whole.fields.get(field.key))));
    }
    DataType type = whole.type();
    int unplain =
        type == SimpleType.STRING
            ? ~STRING
            : type == SimpleType.DOUBLE ? NON_FINITE | MINUS_ZERO : 0;
    return (kinds & unplain) == 0;
  }
}
