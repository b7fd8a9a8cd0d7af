package dev.teckel.internal.plan.function.extension;

import static dev.teckel.internal.plan.function.Definition.scalar;
import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Composites.filter;
import static dev.teckel.internal.plan.scalar.Composites.join;
import static dev.teckel.internal.plan.scalar.Composites.size;
import static dev.teckel.internal.plan.scalar.Composites.transform;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.allPresent;
import static dev.teckel.internal.plan.scalar.Scalars.atMost;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.concat;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.greatest;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.isNull;
import static dev.teckel.internal.plan.scalar.Scalars.least;
import static dev.teckel.internal.plan.scalar.Scalars.length;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.letAll;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.replace;
import static dev.teckel.internal.plan.scalar.Scalars.resize;
import static dev.teckel.internal.plan.scalar.Scalars.substring;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.times;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.internal.plan.scalar.Scalars.within;
import static dev.teckel.model.type.SimpleType.INTEGER;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.plan.function.Definition;
import dev.teckel.internal.plan.function.Invocation;
import dev.teckel.internal.plan.host.LibraryFunction;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.internal.plan.value.Regexes;
import dev.teckel.internal.plan.value.Texts;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finding, cutting and hiding parts of strings. */
public final class SearchFunctions {
  private static final DataType STRINGS = new ArrayType(STRING);
  private static final Scalar LONGEST = whole(Integer.MAX_VALUE);

  public static final List<Definition> ALL =
      List.of(
          scalar(
              "octet_length(expr)",
              "integer",
              "Counts the bytes in UTF-8.",
              call -> resize(length(call.bytes(0)), INTEGER)),
          scalar(
              "bit_length(expr)",
              "integer",
              "Counts the bits in UTF-8.",
              call -> resize(times(length(call.bytes(0)), 8), INTEGER)),
          scalar(
              "btrim(str, characters?)",
              "string",
              "Removes any of the characters, by default spaces, from both ends.",
              call -> op(Op.TRIM, STRING, call.string(0), call.string(1, " "))),
          scalar(
              "locate|position(substr, str, pos?)",
              "integer",
              "Gives the position of the first occurrence from `pos` on, or 0.",
              call ->
                  letAll(
                      List.of(call.string(0), call.string(1), call.count(2, 1)),
                      given -> locate(given.get(0), given.get(1), given.get(2)))),
          scalar(
              "find_in_set(str, list)",
              "integer",
              "Gives the position in a list with commas, from 1, or 0.",
              call ->
                  call.invoke(
                      "array_position",
                      op(Op.SPLIT, STRINGS, call.string(1), text(",")),
                      call.string(0))),
          scalar(
              "elt(n, str...)",
              "string",
              "Gives the string at a position, from 1.",
              call ->
                  element(
                      array(STRING, call.from(1, call::string)),
                      Casts.orFail(
                          call.count(0),
                          n -> when(within(n, 1, call.size() - 1L), n),
                          call.rejects(
                              "as a position",
                              "the strings count from 1 to " + (call.size() - 1))))),
          scalar(
              "substring_index(str, delimiter, count)",
              "string",
              "Gives what lies before so many delimiters, or after so many from the end if negative.",
              call ->
                  letAll(
                      List.of(call.string(0), call.string(1), call.count(2)),
                      given -> upToDelimiter(given.get(0), given.get(1), given.get(2)))),
          scalar(
              "overlay(str, replacement, pos, len?)",
              "string",
              "Replaces `len` characters from `pos`, by default as many as the replacement has.",
              SearchFunctions::overlay),
          scalar(
              "regexp_extract_all(str, regexp, idx?)",
              "array<string>",
              "Gives a group of every match, by default group 1. The pattern is a literal.",
              SearchFunctions::extractAll),
          scalar(
              "regexp_count(str, regexp)",
              "integer",
              "Counts the matches.",
              call -> resize(size(wholeMatches(call)), INTEGER)),
          scalar(
              "regexp_substr(str, regexp)",
              "string",
              "Gives the first match; NULL if there is none, or it is empty.",
              call ->
                  call.invoke(
                      "nullif",
                      call.invoke("regexp_extract", call.string(0), call.string(1), whole(0)),
                      text(""))),
          scalar(
              "levenshtein(str1, str2, threshold?)",
              "integer",
              "Counts the edits between two strings; -1 if they are more than the threshold.",
              SearchFunctions::distance),
          scalar(
              "mask(str, upperChar?, lowerChar?, digitChar?, otherChar?)",
              "string",
              "Hides capitals as `X`, small letters as `x` and digits as `n`, or as the literals given. NULL keeps that kind.",
              SearchFunctions::mask),
          scalar(
              "quote(str)",
              "string",
              "Puts single quotes around a string, and a backslash before those within.",
              call -> concat(text("'"), replace(call.string(0), "'", "\\'"), text("'"))));

  private SearchFunctions() {}

  private static Scalar locate(Scalar sought, Scalar string, Scalar from) {
    if (from.equals(whole(1)) && !ScalarFacts.textConstant(sought).orElse("").isEmpty()) {
      return resize(op(Op.POSITION, LONG, string, sought), INTEGER);
    }
    Scalar found =
        let(
            op(
                Op.POSITION,
                LONG,
                substring(string, least(greatest(from, whole(1)), LONGEST), LONGEST),
                sought),
            at -> ifElse(equal(at, whole(0)), at, plus(at, plus(from, -1))));
    return resize(
        ifElse(
            isNull(from),
            whole(0),
            when(
                allPresent(List.of(sought, string)),
                ifElse(
                    less(from, whole(1)),
                    whole(0),
                    ifElse(equal(sought, text("")), whole(1), found)))),
        INTEGER);
  }

  private static Scalar upToDelimiter(Scalar string, Scalar delimiter, Scalar count) {
    Optional<String> known = ScalarFacts.textConstant(delimiter);
    // Spark counts occurrences that overlap, which splitting would not find.
    if (known
        .filter(
            d ->
                !d.isEmpty()
                    && IntStream.range(1, d.length()).noneMatch(i -> d.startsWith(d.substring(i))))
        .isEmpty()) {
      return LibraryFunction.SUBSTRING_INDEX.of(
          string, delimiter, Texts.of(resize(count, INTEGER)));
    }
    return let(
        op(Op.SPLIT, STRINGS, string, delimiter),
        pieces ->
            when(
                isNotNull(count),
                join(
                    filter(
                        pieces,
                        (piece, position) ->
                            ifElse(
                                less(count, whole(0)),
                                less(plus(size(pieces), count), position),
                                atMost(position, count))),
                    delimiter)));
  }

  private static Scalar overlay(Invocation call) {
    return letAll(
        List.of(call.string(0), call.string(1), call.count(2), call.count(3, -1)),
        given -> {
          Scalar replaced =
              ifElse(less(given.get(3), whole(0)), length(given.get(1)), given.get(3));
          return concat(
              call.invoke("left", given.get(0), plus(given.get(2), -1)),
              given.get(1),
              call.invoke("substring", given.get(0), plus(given.get(2), replaced)));
        });
  }

  private static Scalar wholeMatches(Invocation call) {
    return Regexes.apply(
        call.string(1),
        pattern ->
            op(
                Op.REGEX_EXTRACT_ALL,
                STRINGS,
                call.string(0),
                ScalarFacts.textConstant(pattern)
                    .map(known -> text("(" + known + ")"))
                    .orElseGet(() -> concat(text("("), pattern, text(")")))),
        call.at(1));
  }

  private static Scalar extractAll(Invocation call) {
    long group = call.constantCount(2, 1, 0);
    if (group == 0) {
      return wholeMatches(call);
    }
    if (group > Regexes.groupCount(call.constantText(1), call.at(1))) {
      throw call.needs(
          1,
          "a pattern with a group " + group + "; pass 0 as the third argument for whole matches");
    }
    return Regexes.apply(
        call.string(1),
        pattern ->
            transform(
                op(
                    Op.REGEX_EXTRACT_ALL,
                    STRINGS,
                    call.string(0),
                    text(fromGroup(ScalarFacts.textConstant(pattern).orElseThrow(), group))),
                (match, position) -> coalesce(match, text(""))),
        call.at(1));
  }

  /** The pattern in which a group is the first, since those before it no longer capture. */
  private static String fromGroup(String pattern, long group) {
    Matcher token =
        Pattern.compile(
                "(?s)\\\\Q.*?(?:\\\\E|\\z)|\\\\.|\\[\\^?\\]?(?:\\\\.|[^\\]\\\\])*\\]|(\\((?:\\?<\\w+>|(?!\\?)))")
            .matcher(pattern);
    StringBuilder result = new StringBuilder();
    long passed = 1;
    while (passed < group && token.find()) {
      if (token.group(1) != null) {
        token.appendReplacement(result, "(?:");
        passed++;
      }
    }
    return token.appendTail(result).toString();
  }

  private static Scalar distance(Invocation call) {
    Scalar edits =
        op(Op.PARSE, LONG, LibraryFunction.LEVENSHTEIN.of(call.string(0), call.string(1)));
    return resize(
        call.has(2)
            ? let(
                edits,
                call.count(2),
                (n, most) -> ifElse(less(most, n), whole(-1), when(isNotNull(most), n)))
            : edits,
        INTEGER);
  }

  private static Scalar mask(Invocation call) {
    List<Scalar> arguments =
        new ArrayList<>(List.of(call.string(0), text("X"), text("x"), text("n"), text("")));
    for (int i = 1; i < arguments.size(); i++) {
      if (call.has(i)) {
        boolean kept = isNull(call.value(i)).equals(TRUE);
        if (!kept && call.constantText(i).length() != 1) {
          throw call.needs(i, "one character, or NULL");
        }
        arguments.set(i, kept ? text("") : call.string(i));
      }
    }
    return LibraryFunction.MASK.of(arguments);
  }
}
