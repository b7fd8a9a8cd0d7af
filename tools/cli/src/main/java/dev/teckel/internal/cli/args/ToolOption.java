package dev.teckel.internal.cli.args;

import java.util.List;
import picocli.CommandLine.Model.OptionSpec;

/** The options of the commands around a run, in the order in which help lists them. */
public enum ToolOption implements Flag {
  INPUTS(
      "--inputs",
      "WHICH",
      "Open none, local (files on this machine) or all. Default: local.",
      Verb.VALIDATE,
      Verb.LINEAGE,
      Verb.DOCS),
  AS_JSON(
      "--format",
      "FORMAT",
      "One of text and json. Default: text.",
      Verb.VALIDATE,
      Verb.LINEAGE,
      Verb.STATE,
      Verb.DIFF),
  ROWS("--rows", "N", "Show this many rows. Default: 20.", Verb.PREVIEW),
  SHOW_PII(
      "--show-pii", "", "Show the values of columns that are tagged pii.", Verb.PREVIEW, Verb.DIFF),
  KEY("--key", "COLUMNS", "Pair the rows by these columns, with commas between them.", Verb.DIFF),
  IGNORE("--ignore", "COLUMNS", "Leave these columns out.", Verb.DIFF),
  TOLERANCE(
      "--tolerance",
      "SHARE",
      "Let the doubles of paired rows differ by this share, such as 1e-9.",
      Verb.DIFF),
  EXAMPLES("--rows", "N", "Show this many rows of each kind. Default: 5.", Verb.DIFF),
  BOTH_OPTION(
      "--option",
      "K=V",
      "Read both datasets with this option, or this format. Repeatable.",
      Verb.DIFF),
  OLD_OPTION("--old-option", "K=V", "The same for the first dataset alone.", Verb.DIFF),
  NEW_OPTION("--new-option", "K=V", "The same for the second dataset alone.", Verb.DIFF),
  FILE_FORMAT(
      "--format",
      "FORMAT",
      "Read this format, whatever the file looks like.",
      Verb.INSPECT,
      Verb.INIT),
  READ_OPTION(
      "--option", "K=V", "Read with this option of an input. Repeatable.", Verb.INSPECT, Verb.INIT),
  PIPELINE_FILE(
      "--output",
      "FILE",
      "Write the pipeline here. Default: the data's name, with .yaml.",
      Verb.INIT),
  FILTER(
      "--filter",
      "TEXT",
      "Run only the tests with this text in their name or their file's.",
      Verb.TEST),
  JUNIT("--junit", "FILE", "Also write the results as JUnit XML.", Verb.TEST),
  UPSTREAM(
      "--upstream",
      "NAME",
      "Show what an asset, asset.column or exposure comes from.",
      Verb.LINEAGE),
  DOWNSTREAM(
      "--downstream", "NAME", "Show what depends on an asset or asset.column.", Verb.LINEAGE),
  PAGE_FILE(
      "--output",
      "FILE",
      "Write the page here. Default: the pipeline's name, with .html.",
      Verb.DOCS),
  LAST_RUN(
      "--report",
      "FILE",
      "Show the row counts and check results of this report of a run.",
      Verb.DOCS),
  RETAIN(
      "--retain",
      "TIME",
      "Keep the versions of this long, such as 30d or 12h. Default: 7d, or the table's own if longer.",
      Verb.VACUUM),
  LIST_ONLY("--dry-run", "", "List the files, and remove none.", Verb.VACUUM),
  STORE_OPTION("--option", "K=V", "Reach the bucket with this option. Repeatable.", Verb.VACUUM),
  STDIO("--stdio", "", "Talk over standard input and output, which is the only way.", Verb.LSP),
  OPENLINEAGE(
      "--openlineage",
      "URL|FILE",
      "Send OpenLineage events to a server, or append them to a file.",
      Verb.RUN);

  private final String flag;
  private final String label;
  private final String description;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<Verb> verbs;

  ToolOption(String flag, String label, String description, Verb... verbs) {
    this.flag = flag;
    this.label = label;
    this.description = description;
    this.verbs = List.of(verbs);
  }

  @Override
  public String flag() {
    return flag;
  }

  public boolean belongsTo(Verb verb) {
    return verbs.contains(verb);
  }

  @Override
  public OptionSpec spec() {
    boolean repeatable = label.equals("K=V") || label.equals("COLUMNS");
    return Flag.spec(flag(), label, description, repeatable);
  }
}
