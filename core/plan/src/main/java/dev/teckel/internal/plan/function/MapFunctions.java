package dev.teckel.internal.plan.function;

import static dev.teckel.internal.plan.function.Definition.scalar;
import static dev.teckel.internal.plan.scalar.Composites.elementType;
import static dev.teckel.internal.plan.scalar.Composites.field;
import static dev.teckel.internal.plan.scalar.Composites.fields;
import static dev.teckel.internal.plan.scalar.Composites.struct;
import static dev.teckel.internal.plan.scalar.Composites.transform;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.letAll;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.when;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.value.Coercion;
import dev.teckel.internal.plan.value.Maps;
import dev.teckel.internal.plan.value.Operators;
import dev.teckel.internal.plan.value.Sequences;
import dev.teckel.internal.plan.value.Structs;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Functions of maps and structs. */
final class MapFunctions {
  static final List<Definition> ALL =
      List.of(
          scalar(
              "map|create_map(keyOrValue...?)",
              "map",
              "Builds a map from keys and values in turn.",
              MapFunctions::literal),
          scalar(
              "map_from_arrays(keys, values)",
              "map",
              "Builds a map from two arrays of one length.",
              call -> Maps.checked(call.list(0), call.list(1), call.at())),
          scalar(
              "map_from_entries(array)",
              "map",
              "Builds a map from structs of a key and a value.",
              MapFunctions::fromEntries),
          scalar("map_keys(map)", "array", "Gives the keys.", call -> Maps.keys(call.map(0))),
          scalar("map_values(map)", "array", "Gives the values.", call -> Maps.values(call.map(0))),
          scalar(
              "map_entries(map)",
              "array of structs",
              "Gives a struct of `key` and `value` for each entry.",
              call -> Maps.entries(call.map(0))),
          scalar(
              "map_concat(map...)",
              "map",
              "Merges maps; of equal keys the later one wins.",
              MapFunctions::merged),
          scalar(
              "struct(expr...)",
              "struct",
              "Builds a struct. A field is named by `AS`, by its column, or `col1`, `col2` and so on.",
              call ->
                  struct(
                      distinctNames(call, call.from(0, i -> call.label(i).orElse("col" + (i + 1)))),
                      call.values())),
          scalar(
              "named_struct(nameOrValue...)",
              "struct",
              "Builds a struct from names and values in turn.",
              call ->
                  struct(
                      distinctNames(call, alternate(call, 0, call::constantText)),
                      alternate(call, 1, call::value))),
          scalar(
              "with_field(struct, name, value)",
              "struct",
              "Replaces a field in place, or adds it at the end.",
              MapFunctions::withField),
          scalar(
              "drop_fields(struct, name...)",
              "struct",
              "Removes fields.",
              MapFunctions::dropFields));

  private MapFunctions() {}

  static List<String> distinctNames(Invocation call, List<String> names) {
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!seen.add(name)) {
        throw Problems.invalid(
            call.at(),
            ErrorCode.DUPLICATE_COLUMN,
            "makes a struct with two fields named `" + name + "`",
            "give one of them another name");
      }
    }
    return names;
  }

  private static <T> List<T> alternate(Invocation call, int first, IntFunction<T> accessor) {
    if (call.size() % 2 != 0) {
      throw Problems.invalid(
          call.at(),
          ErrorCode.FUNCTION,
          "gives an odd number of arguments where pairs are needed",
          "follow each key or name with its value");
    }
    return IntStream.range(0, call.size() / 2)
        .mapToObj(i -> accessor.apply(2 * i + first))
        .toList();
  }

  private static Scalar literal(Invocation call) {
    List<Scalar> keys = alternate(call, 0, call::value);
    Scalar values = ArrayFunctions.literal(alternate(call, 1, call::value), call);
    boolean sound =
        keys.stream().allMatch(key -> ScalarFacts.textConstant(key).isPresent())
            && Set.copyOf(keys).size() == keys.size();
    return sound
        ? Maps.of(ArrayFunctions.literal(keys, call), values)
        : Maps.checked(ArrayFunctions.literal(keys, call), values, call.at());
  }

  private static Scalar fromEntries(Invocation call) {
    if (!(elementType(call.list(0)) instanceof StructType entry) || entry.fields().size() != 2) {
      throw call.needs(0, "an array of structs with two fields");
    }
    return let(
        call.list(0),
        entries ->
            when(
                not(Sequences.hasNull(entries)),
                Maps.checked(column(entries, 0), column(entries, 1), call.at())));
  }

  /** One field of each struct of an array. */
  static Scalar column(Scalar structs, int index) {
    return transform(structs, (entry, position) -> field(entry, index));
  }

  private static Scalar merged(Invocation call) {
    return letAll(
        Coercion.unify(call.from(0, call::map), call.at()),
        maps ->
            Maps.lastWins(
                Operators.concatenation(maps.stream().map(Maps::keys).toList(), call.at()),
                Operators.concatenation(maps.stream().map(Maps::values).toList(), call.at())));
  }

  private static Scalar withField(Invocation call) {
    List<String> names = new ArrayList<>(((StructType) call.structure(0).type()).names());
    List<Integer> found = Names.matches(call.constantText(1), names);
    return let(
        call.structure(0),
        struct -> {
          List<Scalar> values = new ArrayList<>(fields(struct));
          if (found.isEmpty()) {
            names.add(call.constantText(1));
            values.add(call.value(2));
          } else {
            values.set(found.get(0), call.value(2));
          }
          return when(isNotNull(struct), struct(names, values));
        });
  }

  private static Scalar dropFields(Invocation call) {
    List<String> names = ((StructType) call.structure(0).type()).names();
    List<Integer> dropped =
        call.from(1, i -> Structs.position(names, call.constantText(i), call.at(i)));
    List<Integer> kept =
        IntStream.range(0, names.size()).filter(i -> !dropped.contains(i)).boxed().toList();
    if (kept.isEmpty()) {
      throw Problems.invalid(
          call.at(),
          ErrorCode.NO_COLUMNS,
          "drops every field of a struct",
          "keep one field, or drop the column");
    }
    return let(
        call.structure(0),
        struct ->
            when(
                isNotNull(struct),
                struct(
                    kept.stream().map(names::get).toList(),
                    kept.stream().map(i -> field(struct, i)).toList())));
  }
}
