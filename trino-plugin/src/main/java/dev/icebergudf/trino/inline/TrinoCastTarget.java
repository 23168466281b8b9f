package dev.icebergudf.trino.inline;

import dev.icebergudf.engine.CastTarget;
import dev.icebergudf.trino.catalog.ArgumentTypes;
import dev.icebergudf.trino.inliner.contract.DeclaredType;
import io.trino.spi.type.Type;
import java.util.Optional;
import java.util.OptionalInt;

/** Gives udf-core's rules for casts to the inliner, which cannot see udf-core. */
record TrinoCastTarget(Type type, CastTarget target) implements DeclaredType {
  @Override
  public DeclaredType part(int position) {
    return new TrinoCastTarget(type.getTypeParameters().get(position), target.part(position));
  }

  @Override
  public Optional<String> refusal(Type from) {
    return target.refusal(ArgumentTypes.toIceberg(from), from.getDisplayName());
  }

  @Override
  public Optional<String> textPattern() {
    return target.textPattern();
  }

  @Override
  public OptionalInt length() {
    return target.length();
  }

  @Override
  public String invalidValueMessage() {
    return target.invalidValueMessage();
  }
}
