package dev.teckel.internal.files.read.json;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.option.TextOptions;
import dev.teckel.internal.files.read.text.ByteSink;
import dev.teckel.internal.files.read.value.ValueReader;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.JsonStringEncoder;

/**
 * Steps over records as a schema has them. It finds whether an engine could read them as they are,
 * and can copy them in a form that it can.
 */
final class TypedCopy {
  private static final String HELP =
      "declare a type that holds it, or set `mode` to `DROPMALFORMED` or `PERMISSIVE`";

  private final Slot root;
  private final @Nullable ByteSink sink;
  private boolean plain = true;
  private @Nullable Misfit misfit;

  /** A key of a struct's objects: that of a field, that of one in another case, or neither. */
  private static final class Key {
    final String name;
    final KeyGuess spelling;
    final @Nullable Slot field;
    final @Nullable Slot near;
    @Nullable Key likelyNext;

    Key(String name, KeyGuess spelling, Slot struct) {
      this.name = name;
      this.spelling = spelling;
      field = struct.exact.get(name);
      near = field == null ? struct.loose.get(name.toLowerCase(Locale.ROOT)) : null;
    }
  }

  /** A place in the schema. */
  private static final class Slot {
    final String path;
    final ValueReader reader;

    /** A struct's fields, an array's element, or a map's key and value. */
    final List<Slot> children = new ArrayList<>();

    final Map<String, Slot> exact = new HashMap<>();
    final Map<String, Slot> loose = new HashMap<>();

    /** A field's key as a copy has it. */
    byte[] storedKey = {};

    /** The keys of a struct's objects, but for those beyond a limit that are none of its fields. */
    final Map<String, Key> keys = new HashMap<>();

    /** As in {@link Shape}, the next key is guessed. */
    @Nullable Key likelyFirst;

    /** As in {@link Shape}, to find a repeated key. */
    long objects;

    long seenIn;

    Slot(String path, DataType type, TextOptions options) {
      this.path = path;
      reader = ValueReader.of(type, options.patternFor(type));
      if (type instanceof ArrayType array) {
        children.add(new Slot(path, array.element(), options));
      } else if (type instanceof MapType map) {
        children.add(new Slot(path, map.key(), options));
        children.add(new Slot(path, map.value(), options));
      } else if (type instanceof StructType struct) {
        List<String> stored = Names.caseless(struct.names());
        for (StructType.Field field : struct.fields()) {
          Slot child =
              new Slot(
                  path.isEmpty() ? field.name() : path + "." + field.name(), field.type(), options);
          child.storedKey = quoted(stored.get(children.size()));
          children.add(child);
          exact.put(field.name(), child);
          loose.putIfAbsent(field.name().toLowerCase(Locale.ROOT), child);
        }
      }
    }
  }

  /** Copies to a sink, or with none only checks. */
  TypedCopy(StructType schema, TextOptions options, @Nullable ByteSink sink) {
    root = new Slot("", schema, options);
    this.sink = sink;
  }

  /** Whether every record so far could be read as it is. */
  boolean isPlain() {
    return plain;
  }

  /** The first value of the last record that did not fit, and was copied as NULL. */
  @Nullable Misfit misfit() {
    return misfit;
  }

  /** Tells which keys the records so far had. */
  void tell(SeenKeys keys) {
    tell(keys, root);
  }

  private static void tell(SeenKeys keys, Slot slot) {
    Set<String> others =
        slot.keys.values().stream()
            .filter(key -> key.field == null && key.near == null)
            .map(key -> key.name)
            .collect(Collectors.toSet());
    slot.exact.forEach((name, field) -> keys.add(field.path, name, field.seenIn > 0, others));
    slot.children.forEach(child -> tell(keys, child));
  }

  void record(JsonCursor cursor) {
    misfit = null;
    struct(cursor, root, 0);
    write('\n');
  }

  private void value(JsonCursor cursor, Slot slot, int depth) {
    DataType type = slot.reader.type();
    int first = cursor.peek();
    int from = cursor.position();
    if (first == '{' && type instanceof StructType) {
      struct(cursor, slot, depth);
    } else if (first == '{' && type instanceof MapType) {
      map(cursor, slot, depth);
    } else if (first == '[' && type instanceof ArrayType) {
      array(cursor, slot.children.get(0), depth);
    } else {
      boolean standard = cursor.skipValue(depth);
      if (first == 'n' || (standard && isPlainScalar(cursor, slot.reader, from))) {
        if (sink != null) {
          sink.write(cursor.bytes(), from, cursor.position());
        }
      } else if (cursor.bytes()[cursor.position()] != 0) {
        // A value that the window cuts off is seen again.
        respell(cursor, slot, from);
      }
    }
  }

  private static boolean isPlainScalar(JsonCursor cursor, ValueReader reader, int from) {
    DataType type = reader.type();
    if (cursor.bytes()[from] != '"') {
      return (type.isNumeric() || type == SimpleType.BOOLEAN)
          && reader.isPlain(cursor.bytes(), from, cursor.position())
          && JsonNumbers.survives(type, cursor.bytes(), from, cursor.position());
    }
    boolean textual =
        type.isDateOrTimestamp() || type == SimpleType.TIME || type == SimpleType.BINARY;
    return type == SimpleType.STRING
        || (textual && reader.isPlain(cursor.bytes(), from + 1, cursor.position() - 1));
  }

  private void respell(JsonCursor cursor, Slot slot, int from) {
    plain = false;
    DataType type = slot.reader.type();
    boolean string = cursor.bytes()[from] == '"';
    String text =
        string && type != SimpleType.VARIANT
            ? cursor.decode(from + 1, cursor.position() - 1)
            : cursor.compactText(from);
    String value =
        type == SimpleType.VARIANT
            ? text
            : !string && type == SimpleType.BINARY ? null : slot.reader.plain(text);
    if (value == null) {
      refuse(text, slot);
      write("null");
    } else if (JsonNumbers.needsNoQuotes(type, value)) {
      write(value);
    } else if (sink != null) {
      byte[] quoted = quoted(value);
      sink.write(quoted, 0, quoted.length);
    }
  }

  private void refuse(String text, Slot slot) {
    if (misfit == null) {
      misfit =
          Misfit.content(
              InputProblems.excerpt(text)
                  + " in the column `"
                  + slot.path
                  + "` is not "
                  + slot.reader.expected(),
              slot.reader.type().isDateOrTimestamp() ? slot.reader.remedy(text) : HELP);
    }
  }

  private void struct(JsonCursor cursor, Slot slot, int depth) {
    long object = ++slot.objects;
    Map<Slot, Integer> nearMisses = null;
    char before = '{';
    Key key = null;
    for (boolean member = cursor.enter('}', depth); member; member = cursor.more('}')) {
      key = nextKey(cursor, slot, key);
      Slot field = key.field;
      if (field == null) {
        if (key.near != null) {
          nearMisses = nearMisses == null ? new LinkedHashMap<>() : nearMisses;
          nearMisses.putIfAbsent(key.near, cursor.position());
        }
        plain &= cursor.skipValue(depth + 1) && key.near == null;
      } else if (field.seenIn == object) {
        throw Shape.repeated(key.name);
      } else {
        field.seenIn = object;
        before = member(cursor, before, field.storedKey, field, depth);
      }
    }
    if (nearMisses != null) {
      // A key in another case counts only where the exact one is absent, which is known only now.
      int end = cursor.position();
      for (Map.Entry<Slot, Integer> near : nearMisses.entrySet()) {
        if (near.getKey().seenIn != object) {
          near.getKey().seenIn = object;
          cursor.moveTo(near.getValue());
          before = member(cursor, before, near.getKey().storedKey, near.getKey(), depth);
        }
      }
      cursor.moveTo(end);
    }
    close(before, '}');
  }

  /** Steps over a key and its colon. */
  private static Key nextKey(JsonCursor cursor, Slot struct, @Nullable Key previous) {
    Key key = previous == null ? struct.likelyFirst : previous.likelyNext;
    cursor.peek();
    if (key != null && cursor.takes(key.spelling)) {
      return key;
    }
    int from = cursor.position();
    String name = cursor.key();
    cursor.colon();
    key = struct.keys.get(name);
    if (key == null) {
      key = new Key(name, new KeyGuess(cursor.bytes(), from, cursor.position()), struct);
      if (key.field == null
          && struct.keys.size() >= struct.exact.size() + SeenKeys.MOST_UNDECLARED) {
        return key;
      }
      struct.keys.put(name, key);
    }
    if (previous == null) {
      struct.likelyFirst = key;
    } else {
      previous.likelyNext = key;
    }
    return key;
  }

  private void map(JsonCursor cursor, Slot slot, int depth) {
    Set<String> keys = new HashSet<>();
    Slot keySlot = slot.children.get(0);
    char before = '{';
    for (boolean member = cursor.enter('}', depth); member; member = cursor.more('}')) {
      String written = cursor.key();
      cursor.colon();
      String key = keySlot.reader.plain(written);
      plain &= written.equals(key);
      if (key == null) {
        refuse(written, keySlot);
        cursor.skipValue(depth + 1);
      } else if (!keys.add(key)) {
        throw Shape.repeated(written);
      } else {
        before = member(cursor, before, quoted(key), slot.children.get(1), depth);
      }
    }
    close(before, '}');
  }

  /** Copies a member of an object, and gives what must come before the next. */
  private char member(JsonCursor cursor, char before, byte[] key, Slot slot, int depth) {
    if (sink != null) {
      sink.write(before);
      sink.write(key, 0, key.length);
      sink.write(':');
    }
    value(cursor, slot, depth + 1);
    return ',';
  }

  private void array(JsonCursor cursor, Slot element, int depth) {
    char before = '[';
    for (boolean member = cursor.enter(']', depth); member; member = cursor.more(']')) {
      write(before);
      value(cursor, element, depth + 1);
      before = ',';
    }
    close(before, ']');
  }

  /** An object or array without members is not open yet. */
  private void close(char before, char bracket) {
    if (before != ',') {
      write(before);
    }
    write(bracket);
  }

  private void write(char mark) {
    if (sink != null) {
      sink.write(mark);
    }
  }

  private void write(String text) {
    if (sink != null) {
      sink.write(text);
    }
  }

  /** A string as JSON has it. */
  private static byte[] quoted(String text) {
    byte[] escaped = JsonStringEncoder.getInstance().quoteAsUTF8(text);
    byte[] quoted = new byte[escaped.length + 2];
    System.arraycopy(escaped, 0, quoted, 1, escaped.length);
    quoted[0] = '"';
    quoted[quoted.length - 1] = '"';
    return quoted;
  }
}
