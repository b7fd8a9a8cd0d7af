package dev.teckel.internal.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A sort, a join and a grouping over five times as much data as the engine may hold. */
class SpillIT {
  private static final int MEMORY_MEGABYTES = 64;
  private static final int SIDE = 1810;
  private static final int ROWS = SIDE * SIDE;

  private static Site site;

  /** Writes rows with a distinct number and a distinct text of 96 characters. */
  @BeforeAll
  static void generate(@TempDir Path temporary) throws Exception {
    site = Site.in(temporary);
    site.writeNumbers(SIDE);
    site.write(
        "generate.yaml",
        """
        version: "3.0"
        input: [{name: numbers, format: csv, path: numbers.csv, options: {header: true, schema: n long}}]
        transformation:
          - {name: others, select: {from: numbers, columns: [n as m]}}
          - {name: pairs, join: {left: numbers, right: [{name: others, type: cross, on: []}]}}
          - {name: ids, select: {from: pairs, columns: ["n * SIDE + m as id"]}}
          - {name: data, select: {from: ids, columns: [id, "repeat(md5(CAST(id AS string)), 3) as text"]}}
        output: [{name: data, format: csv, path: data.csv, options: {header: true}}]
        """
            .replace("SIDE", Integer.toString(SIDE)));
    site.start("teckel run generate.yaml").endsWith(0);
    assertThat(Files.size(site.folder().resolve("data.csv")))
        .isGreaterThan((5L * MEMORY_MEGABYTES) << 20);
  }

  @Test
  void sorts() throws Exception {
    Path sorted = run("sort", "{name: result, orderBy: {from: data, columns: [text]}}");
    try (Stream<String> lines = Files.lines(sorted)) {
      String previous = "";
      int count = 0;
      for (Iterator<String> each = lines.iterator(); each.hasNext(); count++) {
        String line = each.next();
        String text = line.substring(line.indexOf(',') + 1);
        assertTrue(text.compareTo(previous) > 0, line);
        previous = text;
      }
      assertThat(count).isEqualTo(ROWS);
    }
  }

  @Test
  void joins() throws Exception {
    assertThat(
            run(
                "join",
                "{name: again, select: {from: data, columns: [id as other, text as same]}}",
                "{name: joined, join: {left: data, right: [{name: again, type: inner, on: [text = same]}]}}",
                "{name: result, select: {from: joined, columns: ['count(*) as pairs', 'count_if(id = other) as equal']}}"))
        .hasContent(ROWS + "," + ROWS);
  }

  @Test
  void groups() throws Exception {
    assertThat(
            run(
                "group",
                "{name: groups, group: {from: data, by: [text], agg: ['count(*) as size']}}",
                "{name: result, select: {from: groups, columns: ['count(*) as groups', 'max(size) as largest']}}"))
        .hasContent(ROWS + ",1");
  }

  private static Path run(String name, String... steps) throws Exception {
    site.write(
        name + ".yaml",
        """
        version: "3.0"
        input: [{name: data, format: csv, path: data.csv, options: {header: true, schema: "id long, text string"}}]
        transformation: [STEPS]
        output: [{name: result, format: csv, path: NAME.csv}]
        """
            .replace("STEPS", String.join(", ", steps))
            .replace("NAME", name));
    site.start("teckel run " + name + ".yaml --memory " + MEMORY_MEGABYTES + "MB").endsWith(0);
    return site.folder().resolve(name + ".csv");
  }
}
