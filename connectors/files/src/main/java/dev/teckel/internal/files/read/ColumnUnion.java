package dev.teckel.internal.files.read;

import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The columns of several files, matched by name: exactly if possible, otherwise without regard to
 * case.
 */
public final class ColumnUnion {
  /** The position of a file's column that is not among the declared ones. */
  public static final int UNUSED = -1;

  private final List<String> names = new ArrayList<>();
  private final Map<String, Integer> exact = new HashMap<>();
  private final Map<String, Integer> loose = new HashMap<>();
  private final boolean declared;

  /** Starts from the declared columns, to which none is added, or else from none. */
  public ColumnUnion(Optional<StructType> schema) {
    declared = schema.isPresent();
    schema.ifPresent(columns -> columns.names().forEach(this::append));
  }

  public List<String> names() {
    return Collections.unmodifiableList(names);
  }

  /** Takes in the columns of a file, and gives the position of each in the union. */
  public int[] match(List<String> columns) {
    int[] positions = new int[columns.size()];
    Set<Integer> taken = new HashSet<>();
    for (int i = 0; i < positions.length; i++) {
      Integer position = exact.get(columns.get(i));
      positions[i] = position != null && taken.add(position) ? position : UNUSED;
    }
    for (int i = 0; i < positions.length; i++) {
      if (positions[i] == UNUSED) {
        Integer position = loose.get(columns.get(i).toLowerCase(Locale.ROOT));
        if (position != null && taken.add(position)) {
          positions[i] = position;
        } else if (!declared) {
          positions[i] = append(columns.get(i));
          taken.add(positions[i]);
        }
      }
    }
    return positions;
  }

  private int append(String name) {
    exact.put(name, names.size());
    loose.putIfAbsent(name.toLowerCase(Locale.ROOT), names.size());
    names.add(name);
    return names.size() - 1;
  }

  /**
   * A file's names made usable: an empty one becomes {@code _c<position>}, and a repeated one gets
   * {@code _2}, {@code _3}.
   */
  public static List<String> distinct(List<String> written) {
    Set<String> reserved = new HashSet<>(written);
    Map<String, Integer> uses = new HashMap<>();
    List<String> names = new ArrayList<>();
    for (String name : written) {
      String base = name.isEmpty() ? "_c" + names.size() : name;
      boolean own = !name.isEmpty() && !uses.containsKey(name);
      String candidate = base;
      uses.putIfAbsent(name, 1);
      while (!own && !reserved.add(candidate)) {
        candidate = base + "_" + uses.merge(name, 1, Integer::sum);
      }
      names.add(candidate);
    }
    return names;
  }
}
