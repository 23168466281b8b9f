package dev.icebergudf.engine.match;

import dev.icebergudf.types.Type;
import java.util.Optional;

/**
 * What an engine knows of one argument.
 *
 * @param name the parameter's name, if the call gives one
 * @param type the narrowest Iceberg type that holds the value: {@code int} for a {@code smallint},
 *     {@code unknown} for a bare {@code NULL}, and empty if there is none
 * @param engineType the type as the engine spells it, for messages
 * @param literal the value, if it is written out
 */
public record CallArgument(
    Optional<String> name, Optional<Type> type, String engineType, Optional<Literal> literal) {

  /** An argument that is no literal. */
  public static CallArgument of(Optional<String> name, Optional<Type> type, String engineType) {
    return new CallArgument(name, type, engineType, Optional.empty());
  }

  /** Never shows the literal, which may be part of a secure body. */
  @Override
  public String toString() {
    return name.map(each -> each + " => ").orElse("") + engineType;
  }
}
