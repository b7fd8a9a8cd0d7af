package dev.teckel.internal.plan.increment;

import dev.teckel.internal.common.RecordTrees;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.diagnostic.Origin;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A digest that two trees share only if they compute the same, wherever their steps are written.
 */
public final class PlanDigest {
  private final Function<Plan.Scan, String> scans;
  private final Map<Symbol, Integer> symbols = new HashMap<>();
  private final StringBuilder text = new StringBuilder();

  private PlanDigest(Function<Plan.Scan, String> scans) {
    this.scans = scans;
  }

  /**
   * The digest of plans, expressions and plain values.
   *
   * @param scans tells what each scan's columns hold, in their order
   */
  public static String of(List<?> parts, Function<Plan.Scan, String> scans) {
    PlanDigest digest = new PlanDigest(scans);
    digest.add(parts);
    try {
      // A constant may be a secret, which a checksum would give away.
      return HexFormat.of()
          .formatHex(
              MessageDigest.getInstance("SHA-256")
                  .digest(digest.text.toString().getBytes(StandardCharsets.UTF_8)),
              0,
              16);
    } catch (NoSuchAlgorithmException inEveryJava) {
      throw new IllegalStateException(inEveryJava);
    }
  }

  private void add(@Nullable Object value) {
    if (value instanceof Symbol symbol) {
      word("$" + symbols.computeIfAbsent(symbol, unused -> symbols.size()));
      add(symbol.type());
    } else if (value instanceof Plan.Scan scan) {
      add(List.of(scans.apply(scan), scan.outputs()));
    } else if (value instanceof Failure failure) {
      add(failure.code());
    } else if (value instanceof Map<?, ?> map) {
      add(List.of(map.keySet(), map.values()));
    } else if (value instanceof Collection<?> items) {
      word("[" + items.size());
      items.forEach(this::add);
    } else if (value instanceof Optional<?> optional) {
      add(optional.stream().toList());
    } else if (value instanceof Record record) {
      word(record.getClass().getName());
      if (!(record instanceof Origin)) {
        RecordTrees.components(record).forEach(this::add);
      }
    } else if (value instanceof Enum<?> constant) {
      word(constant.name());
    } else {
      word(value == null ? "" : value.getClass().getName());
      word(value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(value));
    }
  }

  private void word(String word) {
    text.append(word.length()).append(':').append(word);
  }
}
