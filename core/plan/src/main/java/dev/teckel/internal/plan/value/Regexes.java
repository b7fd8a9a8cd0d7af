package dev.teckel.internal.plan.value;

import static dev.teckel.internal.plan.scalar.Composites.join;
import static dev.teckel.internal.plan.scalar.Composites.transform;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.concat;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.isNull;
import static dev.teckel.internal.plan.scalar.Scalars.length;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.matches;
import static dev.teckel.internal.plan.scalar.Scalars.oneOf;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.or;
import static dev.teckel.internal.plan.scalar.Scalars.startsWith;
import static dev.teckel.internal.plan.scalar.Scalars.substring;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.ArrayType;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Regular expressions in the common part of Java's syntax and RE2's. */
public final class Regexes {
  private static final Pattern TOKEN =
      Pattern.compile("(?s)\\\\Q.*?(?:\\\\E|$)|\\\\.|\\(\\?<\\w+>|\\[\\^?\\]?|&&|.");

  /** Two backslashes, before what shows that one was meant. */
  private static final Pattern DOUBLED =
      Pattern.compile(
          "(?s)\\\\{2}(?:[dswDSWb.^]|[pP]\\{|\\|(?=\\z|\\\\{2}\\|)|\\$(?![|)]|\\z)"
              + "|\\((?=.*\\\\{2}\\))|\\[(?=.*\\\\{2}]))");

  private static final String UNESCAPED = "(?:^|[^\\\\])(?:\\\\\\\\)*";
  private static final String NON_BOUNDARY = UNESCAPED + "\\\\B";
  private static final String UNGREEDY = UNESCAPED + "\\(\\?[ims-]*U[imsU-]*[:)]";

  private Regexes() {}

  /** Applies a pattern operation. A constant pattern is checked now, and any other for each row. */
  public static Scalar apply(Scalar pattern, UnaryOperator<Scalar> operation, Origin at) {
    Optional<String> constant = ScalarFacts.textConstant(pattern);
    if (constant.isPresent()) {
      groupCount(constant.get(), at);
      refuseLoneNonBoundary(constant.get(), at);
      return operation.apply(text(portable(constant.get(), at)));
    }
    Failure failure =
        new Failure(
            at,
            ErrorCode.TYPE,
            "cannot read",
            "as a regular expression",
            "correct the pattern in the data");
    return let(
        pattern,
        p -> {
          Scalar result = operation.apply(p);
          Scalar refused =
              let(
                  op(Op.REGEX_TEST, BOOLEAN, text(""), p),
                  empty -> or(isNull(empty), and(empty, matches(p, NON_BOUNDARY))));
          return ifElse(
              and(isNotNull(p), or(refused, matches(p, UNGREEDY))),
              failure.raise(p, result.type()),
              result);
        });
  }

  /** RE2 also finds {@code \B} between the bytes of a character, if nothing else must match. */
  private static void refuseLoneNonBoundary(String pattern, Origin at) {
    if (Pattern.compile(NON_BOUNDARY).matcher(pattern).find()
        && Pattern.compile(pattern).matcher("").find()) {
      throw refused(
          pattern,
          "engines find `\\B` in different places unless a character must match beside it",
          "say which character that is, as in `\\B(\\w)`",
          at);
    }
  }

  public static int groupCount(String pattern, Origin at) {
    refuseDoubledBackslashes(pattern, at);
    try {
      int groups = Pattern.compile(pattern).matcher("").groupCount();
      com.google.re2j.Pattern.compile(pattern);
      return groups;
    } catch (PatternSyntaxException invalid) {
      throw refused(
          pattern,
          invalid.getDescription(),
          "correct it, and put a backslash before a character that is meant as it stands",
          at);
    } catch (com.google.re2j.PatternSyntaxException unportable) {
      throw refused(
          pattern,
          unportable.getDescription(),
          "look-around, back-references, possessive quantifiers and classes such as \\p{Alpha} do not run on every engine; write it without them",
          at);
    }
  }

  /** Spark takes one backslash of two away in a string literal, and we do not. */
  private static void refuseDoubledBackslashes(String pattern, Origin at) {
    for (Matcher token = TOKEN.matcher(pattern); token.find(); ) {
      Matcher doubled = DOUBLED.matcher(pattern).region(token.start(), pattern.length());
      if (doubled.lookingAt()) {
        String written = pattern.substring(token.start(), token.start() + 3);
        throw refused(
            pattern,
            "a backslash in a literal is an ordinary character, so `"
                + written
                + "` starts by matching a backslash",
            "write `" + pattern.replace("\\\\", "\\") + "`, or `[\\\\]` for a real backslash",
            at);
      }
    }
  }

  /**
   * The pattern without the names of its groups, which engines spell differently. Classes within
   * classes are refused, since Java and RE2 both take them and mean different things.
   */
  private static String portable(String pattern, Origin at) {
    if (Pattern.compile(UNGREEDY).matcher(pattern).find()) {
      throw refused(
          pattern,
          "the flag `U` means different things to different engines",
          "remove it, and write `*?` or `+?` to match as little as can be",
          at);
    }
    StringBuilder plain = new StringBuilder();
    boolean inClass = false;
    for (Matcher token = TOKEN.matcher(pattern); token.find(); ) {
      String text = token.group();
      if (inClass && (text.startsWith("[") || text.equals("&&"))) {
        throw refused(
            pattern,
            "`" + text + "` inside brackets means different things to different engines",
            "list the characters, as in `[A-Za-z]`, and put a backslash before a `[` or `&` among them",
            at);
      }
      plain.append(!inClass && text.startsWith("(?<") ? "(" : text);
      inClass = text.startsWith("[") || (inClass && !text.equals("]"));
    }
    return plain.toString();
  }

  private static TeckelException refused(String pattern, String reason, String help, Origin at) {
    return TeckelException.invalid(
        Problems.about(
                at,
                ErrorCode.SYNTAX,
                "has the regular expression `" + pattern + "`, which cannot be used")
            .withNote(reason)
            .withHelp(help));
  }

  /**
   * Java's form of a replacement, with {@code $1} and backslash escapes, in the form of {@link
   * Op#REGEX_REPLACE}.
   */
  public static Scalar replacement(Scalar java) {
    Optional<String> constant = ScalarFacts.textConstant(java);
    if (constant.isPresent()) {
      return text(
          Pattern.compile("(?s)\\\\(.)|\\$([0-9])|\\\\")
              .matcher(constant.get())
              .replaceAll(
                  token ->
                      Matcher.quoteReplacement(
                          token.group(2) != null
                              ? "\\" + token.group(2)
                              : token.group(1) == null || token.group(1).equals("\\")
                                  ? "\\\\"
                                  : token.group(1))));
    }
    Scalar tokens =
        op(Op.REGEX_EXTRACT_ALL, new ArrayType(STRING), java, text("(?s)(\\\\.|\\$[0-9]|.)"));
    return join(
        transform(
            tokens,
            (token, position) -> {
              Scalar second = substring(token, whole(2), whole(1));
              return ifElse(
                  oneOf(token, "\\", "\\\\"),
                  text("\\\\"),
                  ifElse(
                      startsWith(token, "\\"),
                      second,
                      ifElse(equal(length(token), whole(2)), concat(text("\\"), second), token)));
            }),
        text(""));
  }

  /** A pattern that matches the text as it stands. */
  public static String quote(String text) {
    return text.replaceAll("[\\\\.\\[\\]{}()*+?^$|-]", "\\\\$0");
  }

  /** The one text that a pattern matches, if it is only plain and escaped characters. */
  public static Optional<String> literal(String pattern) {
    return Optional.of(pattern)
        .filter(
            plain ->
                plain.matches("(?:[^\\\\.\\[\\]{}()*+?^$|]|\\\\[\\\\.\\[\\]{}()*+?^$|/-]){1,100}"))
        .map(plain -> plain.replaceAll("\\\\(.)", "$1"));
  }

  /** The regular expression that matches the same strings as a pattern of {@link Op#LIKE}. */
  public static String ofLike(String like) {
    StringBuilder regex = new StringBuilder("(?s)^");
    boolean escaped = false;
    for (int index = 0; index < like.length(); index++) {
      char next = like.charAt(index);
      if (!escaped && (next == '%' || next == '_')) {
        regex.append(next == '%' ? ".*" : ".");
      } else if (escaped || next != '\\') {
        regex.append(quote(String.valueOf(next)));
      }
      escaped = !escaped && next == '\\';
    }
    return regex.append('$').toString();
  }

  /** {@code LIKE}, in which a backslash escapes the next character. */
  public static Scalar like(Scalar string, Scalar pattern, Origin at) {
    Failure failure =
        new Failure(
            at,
            ErrorCode.TYPE,
            "has the LIKE pattern",
            "which ends in a lone backslash",
            "write two backslashes to match one");
    Optional<String> constant = ScalarFacts.textConstant(pattern);
    if (constant.isPresent() && !constant.get().replace("\\\\", "").endsWith("\\")) {
      return op(Op.LIKE, BOOLEAN, string, pattern);
    }
    return let(
        pattern,
        p ->
            ifElse(
                matches(p, "(?:^|[^\\\\])(?:\\\\\\\\)*\\\\$"),
                failure.raise(p, BOOLEAN),
                op(Op.LIKE, BOOLEAN, string, p)));
  }
}
