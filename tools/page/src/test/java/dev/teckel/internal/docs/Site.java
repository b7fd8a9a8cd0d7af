package dev.teckel.internal.docs;

import dev.teckel.internal.cli.Command;
import dev.teckel.internal.cli.args.CommandCall;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A folder with a pipeline whose every text is markup, in which the command is called. */
final class Site {
  static final String MARKUP = "</script><img src=x onerror=document.title=1><!-- & {{data}}";

  private final Path folder;
  private String said = "";

  Site(Path folder) throws IOException {
    this.folder = folder;
    Files.writeString(
        folder.resolve("t.csv"), "id,<b>city</b>,amount\n1,Oslo,30\n2,Lima,-5\n3,Oslo,12\n");
    Files.writeString(
        folder.resolve("p.yaml"),
        """
        version: "3.0"
        secrets: {keys: {key: {key: key}}}
        pipeline: {name: "MARKUP", links: [{label: wiki, url: "javascript:alert(1)"}]}
        input:
          - name: t
            format: csv
            path: t.csv
            options: {header: true, inferSchema: true}
            columns: [{name: amount, description: In kroner.}]
          - {name: later, format: jdbc, path: "jdbc:postgresql://127.0.0.1:1/shop?password=swordfish", options: {dbtable: people}}
        transformation:
          - {name: kept, where: {from: t, filter: "CAST(id AS string) <> '{{secrets.key}}'"}}
          - name: totals
            description: "MARKUP"
            tags: [finance, "<i>"]
            group: {from: kept, by: ["<b>city</b>"], agg: [sum(amount) as total]}
          - {name: ids, select: {from: t, columns: [id]}}
        quality:
          - suite: sane
            target: kept
            checks: [{type: uniqueness, columns: [id]}, {type: validity, column: amount, range: {min: 0}, severity: warn}]
        output: [{name: totals, format: json, path: totals.json, mode: overwrite}]
        exposures: [{name: board, type: dashboard, url: "https://ann:swordfish@example.com/board", depends_on: [totals]}]
        """
            .replace("MARKUP", MARKUP));
  }

  int call(String... words) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Map<String, String> environment = Map.of("TECKEL_SECRET__KEY", "hunter2");
    int status =
        new Command(
                new CommandCall(
                    List.of(words),
                    folder,
                    environment,
                    InputStream.nullInputStream(),
                    out,
                    out,
                    false,
                    Optional.empty()))
            .run();
    said = out.toString(StandardCharsets.UTF_8);
    return status;
  }

  /** What the last call printed. */
  String said() {
    return said;
  }
}
