package dev.teckel.internal.parser.section;

import dev.teckel.internal.parser.expr.Subject;
import dev.teckel.internal.parser.lex.Quotes;
import dev.teckel.internal.parser.read.Fields;
import dev.teckel.internal.parser.read.FormatFields;
import dev.teckel.internal.parser.read.Value;
import dev.teckel.internal.parser.read.YamlConstants;
import dev.teckel.internal.parser.substitution.Substituted;
import dev.teckel.internal.parser.substitution.TextPart;
import dev.teckel.model.Config;
import dev.teckel.model.Hooks;
import dev.teckel.model.diagnostic.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** Reads {@code secrets}, {@code config} and {@code hooks} (§13, §14, §16). */
final class ConfigSections {
  static final Config DEFAULT =
      new Config(
          Optional.empty(),
          new Config.Cache(OptionalInt.empty(), Optional.empty()),
          List.of(),
          List.of(),
          List.of());

  private static final Pattern ALIAS = Pattern.compile("[A-Za-z][\\w-]*");

  private record Notifications(
      List<Config.Notification> onSuccess, List<Config.Notification> onFailure) {}

  private ConfigSections() {}

  static void declareSecrets(Value section) {
    section.object(
        fields ->
            fields
                .optional("keys")
                .map(
                    keys ->
                        keys.described("By the alias in {{secrets.alias}}.")
                            .entries(ConfigSections::declareSecret)));
  }

  private static String declareSecret(Value name, Value declaration) {
    String alias = name.written();
    if (Fields.isPrivate(alias) && declaration.peek("key").isEmpty()) {
      return alias;
    }
    if (!ALIAS.matcher(alias).matches()) {
      name.expected("a letter and then letters, digits, `_` or `-`");
    }
    return declaration
        .about(new Subject("secret `" + alias + "`", Optional.empty()))
        .object(
            fields -> {
              Optional<String> scope = fields.text("scope");
              Value key = fields.required("key");
              String text = key.nonEmptyText();
              name.reading().declareSecret(alias, scope, key.isBroken() ? alias : text);
              return alias;
            });
  }

  static Config config(Fields fields) {
    fields.shape("backend", "backend");
    Notifications notifications =
        fields
            .object(
                "notifications",
                events ->
                    new Notifications(
                        events.list("onSuccess", ConfigSections::notification),
                        events.list("onFailure", ConfigSections::notification)))
            .orElse(new Notifications(List.of(), List.of()));
    return new Config(
        fields.optional("backend").map(Value::nonEmptyText),
        fields.object("cache", ConfigSections::cache).orElse(DEFAULT.cache()),
        notifications.onSuccess(),
        notifications.onFailure(),
        fields.object("components", ConfigSections::components).orElse(List.of()));
  }

  private static Config.Cache cache(Fields fields) {
    return new Config.Cache(
        fields.optional("autoCacheThreshold").stream()
            .mapToInt(threshold -> YamlConstants.integer(threshold, 0))
            .findFirst(),
        fields.text("defaultStorageLevel"));
  }

  private static Config.Notification notification(Value entry) {
    return entry
        .about(new Subject("a notification", Optional.empty()))
        .object(
            fields -> {
              Value name = fields.required("channel");
              Config.Channel channel =
                  name.choice(List.of(Config.Channel.values()), ErrorCode.INVALID_CHOICE);
              fields.optional("url");
              fields.optional("path");
              String target =
                  switch (channel) {
                    case LOG -> "";
                    case FILE -> fields.required("path").nonEmptyText();
                    case WEBHOOK -> webhook(fields.required("url"));
                  };
              return new Config.Notification(name.span(), channel, target);
            });
  }

  private static String webhook(Value url) {
    String text = url.text();
    FormatFields.requireHttp(url, text);
    return text;
  }

  private static List<Config.Component> components(Fields fields) {
    List<Config.Component> components = new ArrayList<>();
    for (Config.Role role : Config.Role.values()) {
      components.addAll(
          fields.list(role.name().toLowerCase(Locale.ROOT) + "s", entry -> component(entry, role)));
    }
    return components;
  }

  private static Config.Component component(Value entry, Config.Role role) {
    return Subjects.named(entry, "component")
        .object(
            fields -> {
              Value name = fields.required("name");
              return new Config.Component(
                  name.span(),
                  role,
                  name.nonEmptyText(),
                  fields.required("class").nonEmptyText(),
                  fields.options());
            });
  }

  static Hooks hooks(Fields fields) {
    return new Hooks(
        fields.list("preExecution", ConfigSections::hook),
        fields.list("postExecution", ConfigSections::hook));
  }

  private static Hooks.Hook hook(Value entry) {
    return Subjects.named(entry, "hook")
        .object(
            fields -> {
              String name = fields.required("name").nonEmptyText();
              Value command = fields.required("command");
              return new Hooks.Hook(command.span(), name, pieces(command));
            });
  }

  /**
   * Neighbouring stretches of code are joined, so that an escaped dollar does not cut one in two.
   */
  private static List<Hooks.Piece> pieces(Value command) {
    List<Hooks.Piece> pieces = new ArrayList<>();
    StringBuilder code = new StringBuilder();
    for (Substituted.Piece piece :
        command.code(Quotes.Language.PLAIN, List.of()).map(Substituted::pieces).orElse(List.of())) {
      if (piece.part().kind() == TextPart.Kind.TEXT) {
        code.append(piece.text());
      } else {
        pieces.add(new Hooks.Piece(code.toString(), false));
        pieces.add(new Hooks.Piece(piece.text(), true));
        code.setLength(0);
      }
    }
    pieces.add(new Hooks.Piece(code.toString(), false));
    pieces.removeIf(piece -> !piece.isValue() && piece.text().isEmpty());
    return pieces;
  }
}
