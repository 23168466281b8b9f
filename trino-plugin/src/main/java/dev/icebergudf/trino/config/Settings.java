package dev.icebergudf.trino.config;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.toSet;

import com.google.common.primitives.Longs;
import io.airlift.units.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Properties that are taken one by one, so that whatever is left over can be refused by name. */
final class Settings {
  private final Map<String, String> remaining;

  Settings(Map<String, String> properties) {
    remaining = new TreeMap<>(properties);
  }

  /** A value without the white space around it. A blank one counts as absent. */
  Optional<String> take(String key) {
    return Optional.ofNullable(remaining.remove(key))
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }

  /** The values of those names that are set after a prefix, without the prefix. */
  Map<String, String> takeAll(String prefix, Set<String> names) {
    Map<String, String> values = new HashMap<>();
    for (String name : names) {
      take(prefix + name).ifPresent(value -> values.put(name, value));
    }
    return values;
  }

  /** Every value that is set after a prefix, without the prefix. */
  Map<String, String> takeUnder(String prefix) {
    return takeAll(
        prefix,
        remaining.keySet().stream()
            .filter(key -> key.startsWith(prefix))
            .map(key -> key.substring(prefix.length()))
            .collect(toSet()));
  }

  /** One of some words, given in any letter case. */
  Optional<String> takeChoice(String key, String... choices) {
    return take(key)
        .map(
            value ->
                List.of(choices).stream()
                    .filter(value::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(
                        () ->
                            new IllegalArgumentException(
                                "%s=%s is not supported: use %s"
                                    .formatted(key, value, String.join(" or ", choices)))));
  }

  Optional<Boolean> takeBoolean(String key) {
    return takeChoice(key, "true", "false").map(Boolean::parseBoolean);
  }

  Optional<Long> takeNumber(String key, long minimum) {
    return take(key)
        .map(
            value -> {
              Long number = Longs.tryParse(value);
              if (number == null || number < minimum) {
                throw new IllegalArgumentException(
                    "%s=%s is not a whole number of at least %d".formatted(key, value, minimum));
              }
              return number;
            });
  }

  /** A duration as Trino spells it, such as {@code 10s}, in milliseconds. */
  Optional<Long> takeMillis(String key) {
    Optional<String> value = take(key);
    try {
      return value.map(text -> Duration.valueOf(text).toMillis());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "%s=%s is not a duration, such as 10s".formatted(key, value.orElse("")), e);
    }
  }

  /** Sets a property of the client, if there is a value for it. */
  static void copy(Optional<?> value, Map<String, String> client, String key) {
    value.ifPresent(present -> client.put(key, present.toString()));
  }

  void checkAllTaken() {
    checkArgument(
        remaining.isEmpty(),
        "unknown or unsupported settings: %s",
        String.join(", ", remaining.keySet()));
  }
}
