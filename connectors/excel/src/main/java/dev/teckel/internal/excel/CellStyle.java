package dev.teckel.internal.excel;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;

/**
 * What a cell's number format says of its meaning. A date is a number that is shown as one.
 *
 * @param zeros for a code, its pattern of zeros and hyphens
 * @param hidesZero whether 0 is shown as no date, as for a formula that refers to an empty cell
 */
record CellStyle(Kind kind, String zeros, boolean hidesZero) {
  enum Kind {
    NUMBER,
    CODE,
    DATE,
    TIMESTAMP,
    TIME,
    DURATION
  }

  static final CellStyle GENERAL = new CellStyle(Kind.NUMBER, "", false);

  private static final Pattern LITERALS =
      Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?!(h+|m+|s+)])[^]]*]|am/pm|a/p");

  private static final Pattern WORD = Pattern.compile("\\p{IsLatin}+");

  /** The styles of a workbook, by the positions that its cells name. */
  static List<CellStyle> allOf(WorkbookFile book) throws IOException, XMLStreamException {
    List<CellStyle> styles = new ArrayList<>();
    if (book.part("styles").isEmpty()) {
      return styles;
    }
    Map<String, CellStyle> formats = new HashMap<>();
    try (XmlPart xml = book.read(book.part("styles").get())) {
      String section = "";
      while (xml.nextWithin(0)) {
        section = xml.depth() == 2 ? xml.name() : section;
        if (section.equals("numFmts") && xml.name().equals("numFmt")) {
          formats.put(xml.attribute("numFmtId"), of(xml.attribute("formatCode")));
        } else if (section.equals("cellXfs") && xml.name().equals("xf")) {
          styles.add(formats.computeIfAbsent(xml.attribute("numFmtId"), id -> of(builtIn(id))));
        }
      }
    }
    return styles;
  }

  /** A format of the same kind as one of ECMA-376, part 1, 18.8.30. */
  private static String builtIn(String id) {
    if (id.matches("1[4-7]|2[7-9]|3[014-6]|5[0-8]|7[1-4]|81")) {
      return "d";
    }
    if (id.matches("1[89]|2[01]|3[23]|4[57]|7[568]|80")) {
      return "h";
    }
    return id.matches("22|77") ? "d h" : id.matches("46|79") ? "[h]" : "";
  }

  /** A code as it is shown. Digits beyond the pattern come before it. */
  String code(String digits) {
    char[] shown = zeros.toCharArray();
    int left = digits.length();
    for (int i = shown.length - 1; i >= 0 && left > 0; i--) {
      if (shown[i] == '0') {
        shown[i] = digits.charAt(--left);
      }
    }
    return digits.substring(0, left) + new String(shown);
  }

  /** A word with other letters than those of dates is a text, such as {@code Standard}. */
  private static String marks(String word) {
    return word.replaceAll("a{3,}", "").matches("[ymdhsbegtz]*")
        ? word
        : word.equals("general") ? "0" : "";
  }

  private static boolean showsValue(String section) {
    return section.matches("(?s).*[ymdhs0#?@].*");
  }

  static CellStyle of(String format) {
    String zeros = format.replaceAll("[\\\\\"]|;@$", "");
    if (zeros.matches("0[-0]*0")) {
      return new CellStyle(Kind.CODE, zeros, false);
    }
    String plain = LITERALS.matcher(format.toLowerCase(Locale.ROOT)).replaceAll("");
    List<String> sections =
        List.of(WORD.matcher(plain).replaceAll(word -> marks(word.group())).split(";", -1));
    // A condition may give the first section to a few values, and show only a text for them.
    String marks = sections.stream().filter(CellStyle::showsValue).findFirst().orElse("");
    int ofZero = format.startsWith("[=0]") ? 0 : 2;
    boolean hidesZero = ofZero < sections.size() && !showsValue(sections.get(ofZero));
    boolean time = marks.contains("h") || marks.contains("s");
    boolean date = marks.contains("y") || marks.contains("d") || (marks.contains("m") && !time);
    if (marks.contains("[")) {
      return new CellStyle(Kind.DURATION, "", false);
    }
    // A unit may follow digits without quotes, as in `0.0 m`.
    boolean digits = marks.replaceAll("s\\.0+", "").matches("(?s).*[0#?].*");
    return digits || !(date || time)
        ? GENERAL
        : new CellStyle(
            date ? (time ? Kind.TIMESTAMP : Kind.DATE) : Kind.TIME, "", date && hidesZero);
  }
}
