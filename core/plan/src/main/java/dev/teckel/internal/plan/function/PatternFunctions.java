package dev.teckel.internal.plan.function;

import static dev.teckel.internal.plan.function.Definition.scalar;
import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Composites.join;
import static dev.teckel.internal.plan.scalar.Composites.size;
import static dev.teckel.internal.plan.scalar.Scalars.concat;
import static dev.teckel.internal.plan.scalar.Scalars.floorMod;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.length;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.matches;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.replaceMatches;
import static dev.teckel.internal.plan.scalar.Scalars.substring;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.times;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.internal.plan.value.Regexes;
import dev.teckel.internal.plan.value.Sequences;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Regular expressions, digests and encodings. */
final class PatternFunctions {
  private static final DataType STRINGS = new ArrayType(STRING);

  private static final String PADDED_BASE64 =
      "^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$";

  static final List<Definition> ALL =
      List.of(
          scalar(
              "regexp_like|regexp|rlike(str, regexp)",
              "boolean",
              "Tells whether the pattern matches anywhere, as `RLIKE` does.",
              call ->
                  Regexes.apply(
                      call.string(1),
                      pattern -> op(Op.REGEX_TEST, BOOLEAN, call.string(0), pattern),
                      call.at(1))),
          scalar(
              "regexp_replace(str, regexp, rep, position?)",
              "string",
              "Replaces every match from a position on. `$1` stands for a group, and a backslash escapes.",
              PatternFunctions::replace),
          scalar(
              "regexp_extract(str, regexp, idx?)",
              "string",
              "Gives a group of the first match, by default group 1; empty if there is none.",
              PatternFunctions::extract),
          scalar(
              "split(str, regex, limit?)",
              "array<string>",
              "Splits at each match, into at most `limit` pieces if that is above 0.",
              PatternFunctions::split),
          scalar(
              "md5(expr)",
              "string",
              "Gives the MD5 digest in hexadecimal.",
              call -> op(Op.MD5, STRING, call.bytes(0))),
          scalar(
              "sha2(expr, bitLength)",
              "string",
              "Gives the SHA-2 digest of 224, 256, 384 or 512 bits in hexadecimal; 0 means 256.",
              PatternFunctions::sha2),
          scalar(
              "base64(bin)",
              "string",
              "Encodes in Base64, on one line.",
              call -> op(Op.BASE64, STRING, call.bytes(0))),
          scalar(
              "unbase64(str)",
              "binary",
              "Decodes Base64, with or without padding and line breaks.",
              PatternFunctions::unbase64),
          scalar(
              "hex(expr)",
              "string",
              "Gives a whole number, or the bytes of a string or binary, in hexadecimal.",
              call ->
                  op(
                      Op.HEX,
                      STRING,
                      call.value(0).type().isNumeric()
                          ? Casts.cast(call.value(0), LONG, call.at())
                          : call.bytes(0))),
          scalar(
              "uuid()",
              "string",
              "Gives a random UUID for each row.",
              call -> op(Op.UUID, STRING)));

  private PatternFunctions() {}

  private static Scalar replace(Invocation call) {
    Optional<Integer> groups =
        ScalarFacts.textConstant(call.string(1))
            .map(pattern -> Regexes.groupCount(pattern, call.at(1)));
    Optional<String> written = ScalarFacts.textConstant(call.string(2));
    if (groups.isPresent()
        && written.isPresent()
        && Pattern.compile("\\\\.|\\$([0-9])")
            .matcher(written.get())
            .results()
            .anyMatch(
                token ->
                    token.group(1) != null && Integer.parseInt(token.group(1)) > groups.get())) {
      throw call.needs(
          2,
          "a replacement that names only groups of the pattern, which has "
              + groups.get()
              + "; write `\\$` for a dollar sign");
    }
    UnaryOperator<Scalar> replaced =
        string ->
            Regexes.apply(
                call.string(1),
                pattern ->
                    op(
                        Op.REGEX_REPLACE,
                        STRING,
                        string,
                        pattern,
                        Regexes.replacement(call.string(2))),
                call.at(1));
    long position = call.constantCount(3, 1, 1);
    return position == 1
        ? replaced.apply(call.string(0))
        : let(
            call.string(0),
            string ->
                concat(
                    substring(string, whole(1), whole(position - 1)),
                    replaced.apply(substring(string, whole(position), whole(Integer.MAX_VALUE)))));
  }

  private static Scalar extract(Invocation call) {
    long group = call.constantCount(2, 1, 0);
    int groups =
        ScalarFacts.textConstant(call.string(1))
            .map(pattern -> Regexes.groupCount(pattern, call.at(1)))
            .orElse(9);
    if (group > groups) {
      throw call.needs(
          1,
          "a pattern with a group " + group + "; pass 0 as the third argument for the whole match");
    }
    return Regexes.apply(
        call.string(1),
        pattern -> op(Op.REGEX_EXTRACT, STRING, call.string(0), pattern, whole(group)),
        call.at(1));
  }

  private static Scalar split(Invocation call) {
    long limit = call.constantCount(2, -1, Integer.MIN_VALUE);
    return Regexes.apply(
        call.string(1),
        pattern ->
            let(
                call.string(0),
                string -> {
                  Scalar all =
                      ScalarFacts.textConstant(pattern)
                          .flatMap(Regexes::literal)
                          .map(separator -> op(Op.SPLIT, STRINGS, string, text(separator)))
                          .orElse(op(Op.REGEX_SPLIT, STRINGS, string, pattern));
                  if (limit <= 0) {
                    return all;
                  }
                  // The last piece is what follows the other pieces and the separators between
                  // them.
                  Scalar separators =
                      op(
                          Op.REGEX_EXTRACT_ALL,
                          STRINGS,
                          string,
                          concat(text("("), pattern, text(")")));
                  UnaryOperator<Scalar> leading =
                      array -> Sequences.slice(array, whole(1), whole(limit - 1));
                  return let(
                      all,
                      pieces -> {
                        Scalar used =
                            plus(
                                length(join(leading.apply(pieces), text(""))),
                                length(join(leading.apply(separators), text(""))));
                        Scalar rest =
                            array(
                                STRING,
                                List.of(
                                    substring(string, plus(used, 1), whole(Integer.MAX_VALUE))));
                        return ifElse(
                            less(whole(limit), size(pieces)),
                            op(
                                Op.FLATTEN,
                                STRINGS,
                                array(STRINGS, List.of(leading.apply(pieces), rest))),
                            pieces);
                      });
                }),
        call.at(1));
  }

  private static Scalar sha2(Invocation call) {
    long bits = call.constantCount(1, 0, 0);
    if (!List.of(0L, 224L, 256L, 384L, 512L).contains(bits)) {
      throw call.needs(1, "0, 224, 256, 384 or 512");
    }
    return op(Op.SHA2, STRING, call.bytes(0), whole(bits == 0 ? 256 : bits));
  }

  private static Scalar unbase64(Invocation call) {
    return Casts.orFail(
        call.string(0),
        string ->
            ifElse(
                not(matches(string, PADDED_BASE64)),
                loosely(string),
                op(Op.UNBASE64, BINARY, string)),
        call.rejects("which is not Base64", "correct the value, or leave its row out first"));
  }

  /** Base64 with line breaks, or with too little or too much padding. */
  private static Scalar loosely(Scalar string) {
    return let(
        replaceMatches(string, "\\s|=+\\s*$", ""),
        bare ->
            op(
                Op.UNBASE64,
                BINARY,
                concat(
                    bare, op(Op.REPEAT, STRING, text("="), floorMod(times(length(bare), -1), 4)))));
  }
}
