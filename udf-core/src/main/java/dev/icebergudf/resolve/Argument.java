package dev.icebergudf.resolve;

import dev.icebergudf.types.Type;
import java.util.Optional;

/**
 * What is known of one argument when an overload is picked.
 *
 * @param name the parameter's name, if the call gives one
 * @param type the narrowest Iceberg type that holds the value: {@code int} for a {@code smallint},
 *     {@code unknown} for a bare {@code NULL}, and empty if there is none
 * @param engineType the type as the engine spells it, for messages
 */
public record Argument(Optional<String> name, Optional<Type> type, String engineType) {
  @Override
  public String toString() {
    return name.map(each -> each + " => ").orElse("") + engineType;
  }
}
