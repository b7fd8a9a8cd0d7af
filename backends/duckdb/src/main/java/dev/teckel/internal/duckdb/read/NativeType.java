package dev.teckel.internal.duckdb.read;

import dev.teckel.internal.common.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A type as DuckDB prints it.
 *
 * @param name in upper case, without parameters; {@code LIST} for arrays of any kind
 * @param members the types within a nested type, by field name where they have one
 * @param numbers a decimal's precision and scale
 */
record NativeType(String name, List<Member> members, List<Integer> numbers) {
  record Member(String name, NativeType type) {}

  /** Nothing if the text is no type, or is nested beyond the limit. */
  static Optional<NativeType> parse(String text) {
    Parser parser = new Parser(text);
    try {
      NativeType type = parser.type(0);
      return parser.at == text.length() ? Optional.of(type) : Optional.empty();
    } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
      return Optional.empty();
    }
  }

  NativeType member(int position) {
    return members.get(position).type();
  }

  private static final class Parser {
    private final String text;
    private int at;

    Parser(String text) {
      this.text = text;
    }

    NativeType type(int depth) {
      if (depth > Limits.VALUE_NESTING) {
        throw new IllegalArgumentException("too deep");
      }
      String name =
          (text.charAt(at) == '"' ? quoted('"') : upTo("(),[").strip()).toUpperCase(Locale.ROOT);
      List<Member> members = new ArrayList<>();
      List<Integer> numbers = new ArrayList<>();
      if (takes('(')) {
        while (!takes(')')) {
          parameter(name, depth, members, numbers);
          takes(',');
          takes(' ');
        }
        name += upTo("),[").stripTrailing();
      }
      NativeType type = new NativeType(name.replaceFirst(" COLLATE .*", ""), members, numbers);
      while (takes('[')) {
        upTo("]");
        takes(']');
        type = new NativeType("LIST", List.of(new Member("", type)), List.of());
      }
      return type;
    }

    private void parameter(String owner, int depth, List<Member> members, List<Integer> numbers) {
      if (owner.equals("STRUCT") || owner.equals("UNION")) {
        String field = text.charAt(at) == '"' ? quoted('"') : upTo(" ");
        takes(' ');
        members.add(new Member(field, type(depth + 1)));
      } else if (owner.equals("MAP") || owner.equals("TUPLE")) {
        // The fields of a struct without names are named as Spark names them.
        members.add(new Member("col" + (members.size() + 1), type(depth + 1)));
      } else if (text.charAt(at) == '\'') {
        quoted('\'');
      } else {
        numbers.add(Integer.parseInt(upTo(",)").strip()));
      }
    }

    private String quoted(char quote) {
      StringBuilder inside = new StringBuilder();
      takes(quote);
      while (!takes(quote) || (at < text.length() && text.charAt(at) == quote)) {
        inside.append(text.charAt(at++));
      }
      return inside.toString();
    }

    private String upTo(String stops) {
      int from = at;
      while (at < text.length() && stops.indexOf(text.charAt(at)) < 0) {
        at++;
      }
      return text.substring(from, at);
    }

    private boolean takes(char wanted) {
      boolean there = at < text.length() && text.charAt(at) == wanted;
      at += there ? 1 : 0;
      return there;
    }
  }
}
