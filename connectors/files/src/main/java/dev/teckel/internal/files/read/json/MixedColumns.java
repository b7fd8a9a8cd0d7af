package dev.teckel.internal.files.read.json;

import dev.teckel.internal.files.read.dataset.InferredText;
import dev.teckel.internal.files.read.dataset.NearlyTyped;
import dev.teckel.internal.files.read.text.Cell;
import dev.teckel.internal.files.read.text.Census;
import dev.teckel.internal.files.read.text.TextFile;
import dev.teckel.internal.files.read.value.Look;
import dev.teckel.model.diagnostic.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The columns that hold numbers and are text, since they also hold what no number type does. */
final class MixedColumns {
  private MixedColumns() {}

  static List<InferredText> of(Origin input, Shape whole, List<JsonSurvey> surveys) {
    return whole.numbersKeptAsText().stream()
        .map(key -> new InferredText(input, key, () -> census(key, surveys)))
        .toList();
  }

  private static Optional<NearlyTyped> census(String key, List<JsonSurvey> surveys) {
    Census census = new Census();
    for (JsonSurvey survey : surveys) {
      if (!survey.file().scan(file -> count(key, survey, census))) {
        break;
      }
    }
    return census.verdict();
  }

  /** False once the census has seen enough. */
  private static boolean count(String key, JsonSurvey survey, Census census) {
    TextFile file = survey.file();
    List<String> found = new ArrayList<>();
    try (JsonRecords records = new JsonRecords(file, survey.form(), file.start())) {
      while (records.next(Long.MAX_VALUE, cursor -> valueOf(key, cursor, found))) {
        if (records.misfit() == null
            && !found.isEmpty()
            && !census.add(new Cell(file, records.offset(), found.get(0)))) {
          return false;
        }
      }
    }
    return true;
  }

  private static void valueOf(String key, JsonCursor cursor, List<String> found) {
    found.clear();
    if (cursor.peek() != '{') {
      cursor.skipValue(0);
      return;
    }
    for (boolean member = cursor.enter('}', 0); member; member = cursor.more('}')) {
      boolean wanted = cursor.key().equals(key);
      cursor.colon();
      int first = cursor.peek();
      int from = cursor.position();
      cursor.skipValue(1);
      if (wanted && first != 'n') {
        // A marker keeps its quotes, since among JSON's numbers even "NA" is a stray.
        String text = cursor.compactText(from);
        String bare = text.replace("\"", "");
        found.add(Look.of(bare) == Look.MISSING ? text : bare);
      }
    }
  }
}
