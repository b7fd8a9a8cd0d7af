package dev.teckel.internal.parser.read;

import dev.teckel.internal.common.Fact;
import dev.teckel.internal.common.Limits;
import dev.teckel.internal.common.Names;
import dev.teckel.internal.parser.expr.Subject;
import dev.teckel.internal.parser.graph.Dependencies;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.rows.Split;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The names that a document defines and mentions, and the rules V-001 to V-004 and V-007. */
public final class AssetNames {
  private static final Pattern VALID = Pattern.compile("[A-Za-z][\\w-]{0,127}");

  /** Each suggestion compares a name with all others. */
  private static final int MOST_SUGGESTIONS = 50;

  /** Who mentions an asset. */
  public enum Use {
    READ,
    OUTPUT,
    EXPOSURE
  }

  private record Mention(AssetRef asset, Use use, Subject subject) {}

  private final ParseFindings findings;
  private final Set<String> announced = new HashSet<>();
  private final Map<String, Span> defined = new LinkedHashMap<>();
  private final Map<String, Split> splits = new HashMap<>();
  private final Set<String> repeated = new HashSet<>();
  private final Set<String> written = new HashSet<>();
  private final List<Mention> mentions = new ArrayList<>();
  private boolean complete = true;
  private int suggestions;

  AssetNames(ParseFindings findings) {
    this.findings = findings;
  }

  /** Makes a name known to expressions that are read before its definition. */
  public void announce(String name) {
    announced.add(name);
  }

  Set<String> announced() {
    return announced;
  }

  /** Tells that some definition could not be read, so that an unknown name proves nothing. */
  public void markIncomplete() {
    complete = false;
  }

  /** Where each asset is defined. */
  public Map<String, Span> places() {
    return Collections.unmodifiableMap(defined);
  }

  private static AssetRef read(Value value) {
    return new AssetRef(value.scope().asset(value.shaped("asset").text().strip()), value.span());
  }

  /** Reads a name that a value defines. */
  public AssetRef define(Value value) {
    AssetRef asset = read(value);
    if (value.isBroken()) {
      markIncomplete();
      return asset;
    }
    if (!VALID.matcher(asset.name()).matches()) {
      findings.error(
          invalidName(
              value
                  .subject()
                  .error(
                      ErrorCode.INVALID_ASSET_NAME,
                      "has an invalid name, " + value.shown(),
                      asset.span())));
    }
    Span first = defined.putIfAbsent(asset.name(), asset.span());
    if (first != null) {
      repeated.add(asset.name());
      findings.error(
          Subject.ofAsset(asset.name())
              .error(ErrorCode.DUPLICATE_ASSET, "is defined twice", asset.span())
              .withNote("it is first defined at " + first)
              .withHelp("give one of them another name"));
    } else if (defined.size() == Limits.ASSETS + 1) {
      findings.error(
          Subject.DOCUMENT.error(
              ErrorCode.LIMIT, "has more than " + Limits.ASSETS + " assets", asset.span()));
    }
    return asset;
  }

  /** Reads a name that must be defined somewhere. */
  public AssetRef mention(Value value, Use use) {
    AssetRef asset = read(value);
    if (!value.isBroken()) {
      mentions.add(new Mention(asset, use, value.subject()));
      if (use == Use.OUTPUT) {
        written.add(asset.name());
      }
    }
    return asset;
  }

  /** Notes an asset that a query reads. */
  void mention(AssetRef asset, Subject subject) {
    mentions.add(new Mention(asset, Use.READ, subject));
  }

  /** Reports unknown names, cycles and too long a chain, once every section is read. */
  public void check(List<Source> steps) {
    Map<String, List<String>> needs = new LinkedHashMap<>();
    defined.keySet().forEach(name -> needs.put(name, List.of()));
    for (Source step : steps) {
      List<AssetRef> results = List.of(new AssetRef(step.name(), step.origin().span()));
      if (step instanceof Split split) {
        results = List.of(split.pass(), split.fail());
        if (results.stream().noneMatch(result -> result.name().equals(split.name()))) {
          splits.put(split.name(), split);
        }
      }
      for (AssetRef result : results) {
        // A name that is defined twice is an error already, and must not look like a cycle too.
        if (defined.containsKey(result.name()) && !repeated.contains(result.name())) {
          needs.put(result.name(), step.dependencies().stream().map(AssetRef::name).toList());
        }
      }
    }
    mentions.forEach(this::check);
    checkOrder(Dependencies.sort(needs));
  }

  private void check(Mention mention) {
    String name = mention.asset().name();
    Split split = splits.get(name);
    if (split != null) {
      findings.error(
          unknown(mention, "a split and no asset")
              .withHelp(
                  "its results are `"
                      + split.pass().name()
                      + "` and `"
                      + split.fail().name()
                      + "`"));
    } else if (!defined.containsKey(name) && complete) {
      Diagnostic error = Fact.UNKNOWN_NAME.add(unknown(mention, "not defined"), name);
      findings.error(
          suggestions++ < MOST_SUGGESTIONS ? Names.suggest(error, name, defined.keySet()) : error);
    }
  }

  private Diagnostic unknown(Mention mention, String reason) {
    String name = mention.asset().name();
    Span span = mention.asset().span();
    String reference = "refers to `" + name + "`, which is ";
    if (!VALID.matcher(name).matches()) {
      return invalidName(
          mention
              .subject()
              .error(ErrorCode.INVALID_ASSET_NAME, reference + "not a valid name", span));
    }
    Diagnostic error =
        mention
            .subject()
            .error(
                mention.use() == Use.EXPOSURE
                    ? ErrorCode.UNKNOWN_EXPOSED_ASSET
                    : ErrorCode.UNKNOWN_ASSET,
                reference + reason,
                span);
    if (mention.use() == Use.OUTPUT) {
      return error.withHelp(
          "the name of an output is that of the input or transformation that it writes");
    }
    return mention.use() == Use.READ && written.contains(name) && !defined.containsKey(name)
        ? mention
            .subject()
            .error(
                ErrorCode.INVALID_OUTPUT_REFERENCE, reference + "only the name of an output", span)
        : error;
  }

  private static Diagnostic invalidName(Diagnostic error) {
    return error.withHelp(
        "a name starts with a letter, and has at most 128 ASCII letters, digits, `_` and `-`");
  }

  private void checkOrder(Dependencies order) {
    for (List<String> cycle : order.cycles()) {
      findings.error(Dependencies.error(cycle).at(originOf(cycle.get(0))));
    }
    List<List<String>> waves = order.waves();
    if (waves.size() > Limits.DAG_DEPTH) {
      String name = waves.get(Limits.DAG_DEPTH).get(0);
      findings.error(
          Subject.ofAsset(name)
              .error(
                  ErrorCode.LIMIT,
                  "ends a chain of more than " + Limits.DAG_DEPTH + " assets",
                  originOf(name).span()));
    }
  }

  private Origin originOf(String name) {
    return new Origin(name, defined.getOrDefault(name, Span.NONE));
  }
}
