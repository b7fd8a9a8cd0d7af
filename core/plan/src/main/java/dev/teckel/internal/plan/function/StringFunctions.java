package dev.teckel.internal.plan.function;

import static dev.teckel.internal.plan.function.Definition.scalar;
import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Composites.join;
import static dev.teckel.internal.plan.scalar.Composites.transform;
import static dev.teckel.internal.plan.scalar.Scalars.allPresent;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.concat;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.greatest;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.least;
import static dev.teckel.internal.plan.scalar.Scalars.length;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.letAll;
import static dev.teckel.internal.plan.scalar.Scalars.minus;
import static dev.teckel.internal.plan.scalar.Scalars.number;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.remainder;
import static dev.teckel.internal.plan.scalar.Scalars.resize;
import static dev.teckel.internal.plan.scalar.Scalars.substring;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.INTEGER;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.Idiom;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.internal.plan.value.Operators;
import dev.teckel.internal.plan.value.Sequences;
import dev.teckel.model.type.ArrayType;
import java.util.List;
import java.util.function.BinaryOperator;

/** Functions of strings. Lengths and positions count code points. */
final class StringFunctions {
  private static final String WHITESPACE = " \t\n\r\f\u000b";
  private static final Scalar LONGEST = whole(Integer.MAX_VALUE);

  static final List<Definition> ALL =
      List.of(
          scalar(
              "concat(expr...)",
              "string, binary or array",
              "Puts the arguments end to end; NULL if one is NULL.",
              call -> Operators.concatenation(call.values(), call.at())),
          scalar(
              "concat_ws(separator, expr...?)",
              "string",
              "Joins strings and arrays of them with a separator, skipping NULLs.",
              StringFunctions::joinWith),
          scalar(
              "upper|ucase(str)",
              "string",
              "Gives upper case.",
              call -> op(Op.UPPER, STRING, call.string(0))),
          scalar(
              "lower|lcase(str)",
              "string",
              "Gives lower case.",
              call -> op(Op.LOWER, STRING, call.string(0))),
          scalar(
              "initcap(str)",
              "string",
              "Gives lower case, with a capital at the start and after each space.",
              StringFunctions::capitalise),
          scalar(
              "trim(str)",
              "string",
              "Removes spaces, tabs and line breaks from both ends.",
              call -> op(Op.TRIM, STRING, call.string(0), text(WHITESPACE))),
          scalar(
              "ltrim(str)",
              "string",
              "Removes spaces, tabs and line breaks from the start.",
              call -> op(Op.TRIM_START, STRING, call.string(0), text(WHITESPACE))),
          scalar(
              "rtrim(str)",
              "string",
              "Removes spaces, tabs and line breaks from the end.",
              call -> op(Op.TRIM_END, STRING, call.string(0), text(WHITESPACE))),
          scalar(
              "length|len|char_length|character_length(str)",
              "integer",
              "Counts the characters, or the bytes of a binary.",
              call ->
                  resize(
                      length(call.value(0).type() == BINARY ? call.value(0) : call.string(0)),
                      INTEGER)),
          scalar(
              "substring|substr(str, pos, len?)",
              "string",
              "Gives `len` characters from `pos`, which counts from 1, or from the end if negative. `start` is another name for `pos`.",
              call -> part(call.string(0), call.count(1), call.has(2) ? call.count(2) : LONGEST)),
          scalar(
              "left(str, len)",
              "string",
              "Gives the first characters.",
              call -> substring(call.string(0), whole(1), clamp(call.count(1)))),
          scalar(
              "right(str, len)",
              "string",
              "Gives the last characters.",
              call ->
                  let(
                      call.string(0),
                      clamp(call.count(1)),
                      (string, count) ->
                          substring(string, plus(clamp(minus(length(string), count)), 1), count))),
          scalar(
              "replace(str, search, replacement?)",
              "string",
              "Replaces every occurrence, by default with nothing.",
              call -> op(Op.REPLACE, STRING, call.string(0), call.string(1), call.string(2, ""))),
          scalar(
              "translate(str, from, to)",
              "string",
              "Replaces each character of `from` by its partner in `to`, or removes it.",
              call -> op(Op.TRANSLATE, STRING, call.from(0, call::string))),
          scalar(
              "lpad(str, len, pad?)",
              "string",
              "Pads at the start, or cuts, to a length.",
              call -> pad(call, (string, fill) -> concat(fill, string))),
          scalar(
              "rpad(str, len, pad?)",
              "string",
              "Pads at the end, or cuts, to a length.",
              call -> pad(call, (string, fill) -> concat(string, fill))),
          scalar(
              "repeat(str, n)",
              "string",
              "Repeats a string.",
              call -> op(Op.REPEAT, STRING, call.string(0), clamp(call.count(1)))),
          scalar(
              "reverse(expr)",
              "string or array",
              "Reverses the characters or elements.",
              call ->
                  call.value(0).type() instanceof ArrayType
                      ? Sequences.reverse(call.value(0))
                      : op(Op.REVERSE, STRING, call.string(0))),
          scalar(
              "instr(str, substr)",
              "integer",
              "Gives the position of the first occurrence, from 1, or 0.",
              call -> resize(op(Op.POSITION, LONG, call.from(0, call::string)), INTEGER)),
          scalar(
              "startswith(str, prefix)",
              "boolean",
              "Tells whether a string starts with another.",
              call -> op(Op.STARTS_WITH, BOOLEAN, call.from(0, call::string))),
          scalar(
              "endswith(str, suffix)",
              "boolean",
              "Tells whether a string ends with another.",
              call -> op(Op.ENDS_WITH, BOOLEAN, call.from(0, call::string))),
          scalar(
              "contains(str, substr)",
              "boolean",
              "Tells whether a string holds another.",
              call -> op(Op.CONTAINS, BOOLEAN, call.from(0, call::string))),
          scalar(
              "split_part(str, delimiter, partNum)",
              "string",
              "Gives one piece between plain delimiters, counted from 1, or from the end if negative; empty if there is none.",
              StringFunctions::piece),
          scalar(
              "char|chr(code)",
              "string",
              "Gives the character of a code from 0 to 255; larger codes wrap.",
              call ->
                  let(
                      call.count(0),
                      code ->
                          ifElse(
                              less(code, whole(0)),
                              text(""),
                              op(Op.CHARACTER, STRING, remainder(code, 256))))),
          scalar(
              "ascii(str)",
              "integer",
              "Gives the code point of the first character, or 0.",
              call ->
                  let(
                      call.string(0),
                      string ->
                          ifElse(
                              equal(string, text("")),
                              number(0, INTEGER),
                              op(Op.CODE_POINT, INTEGER, string)))));

  private StringFunctions() {}

  /** A count within what any string or array can hold, so that sums of two do not overflow. */
  static Scalar clamp(Scalar count) {
    return let(count, n -> when(isNotNull(n), least(greatest(n, whole(0)), LONGEST)));
  }

  private static Scalar part(Scalar string, Scalar position, Scalar count) {
    return letAll(
        List.of(string, position, clamp(count)),
        given -> {
          Scalar from = given.get(1);
          Scalar fromEnd =
              let(
                  plus(length(given.get(0)), greatest(from, whole(-Integer.MAX_VALUE))),
                  start ->
                      substring(
                          given.get(0),
                          plus(clamp(start), 1),
                          clamp(plus(given.get(2), least(start, whole(0))))));
          return ifElse(
              less(from, whole(0)),
              fromEnd,
              substring(given.get(0), plus(clamp(plus(from, -1)), 1), given.get(2)));
        });
  }

  private static Scalar joinWith(Invocation call) {
    Scalar none = array(STRING, List.of());
    if (call.values().stream().noneMatch(value -> value.type() instanceof ArrayType)) {
      return letAll(
          call.from(0, call::string),
          given ->
              Idiom.JOINED.of(
                  join(array(STRING, given.subList(1, given.size())), given.get(0)),
                  given.toArray(Scalar[]::new)));
    }
    List<Scalar> groups =
        call.from(
            1,
            i ->
                call.value(i).type() instanceof ArrayType
                    ? coalesce(Casts.cast(call.value(i), none.type(), call.at(i)), none)
                    : array(STRING, List.of(call.string(i))));
    return join(op(Op.FLATTEN, none.type(), array(none.type(), groups)), call.string(0));
  }

  private static Scalar capitalise(Invocation call) {
    Scalar words =
        op(Op.SPLIT, new ArrayType(STRING), op(Op.LOWER, STRING, call.string(0)), text(" "));
    return join(
        transform(
            words,
            (word, position) ->
                concat(
                    op(Op.UPPER, STRING, substring(word, whole(1), whole(1))),
                    substring(word, whole(2), LONGEST))),
        text(" "));
  }

  private static Scalar pad(Invocation call, BinaryOperator<Scalar> arrange) {
    return let(
        call.string(0),
        clamp(call.count(1)),
        (string, width) ->
            let(
                clamp(minus(width, length(string))),
                missing ->
                    arrange.apply(
                        substring(string, whole(1), width),
                        substring(
                            op(Op.REPEAT, STRING, call.string(2, " "), missing),
                            whole(1),
                            missing))));
  }

  private static Scalar piece(Invocation call) {
    Failure zero =
        call.rejects("as the number of a piece", "pieces count from 1, or from -1 at the end");
    return letAll(
        List.of(call.string(0), call.string(1), call.count(2)),
        given -> {
          Scalar index = given.get(2);
          Scalar split =
              ifElse(
                  equal(given.get(1), text("")),
                  array(STRING, List.of(given.get(0))),
                  op(Op.SPLIT, new ArrayType(STRING), given.get(0), given.get(1)));
          Scalar found = let(split, pieces -> Sequences.fromEitherEnd(pieces, index));
          return when(
              allPresent(given),
              ifElse(
                  equal(index, whole(0)),
                  zero.raise(text("0"), STRING),
                  coalesce(found, text(""))));
        });
  }
}
