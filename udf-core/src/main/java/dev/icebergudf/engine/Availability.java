package dev.icebergudf.engine;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.metadata.Definition;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.resolve.ResolutionException;
import dev.icebergudf.types.Type;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Whether an engine can run an overload, as far as that is known without a call. A listing and a
 * call both ask here, so they give the same reason.
 */
public abstract class Availability {
  private final String engine;
  private final TypeMapping<?> types;

  /** Takes the engine's name as a message has it. */
  protected Availability(String engine, TypeMapping<?> types) {
    this.engine = engine;
    this.types = types;
  }

  /** Whether a call would put the body into a plan that its caller can read. */
  protected abstract boolean showsBodyInPlan(Overload overload);

  /** Throws a {@link ResolutionException} if the engine refuses the body's text. */
  protected abstract void checkBody(Overload overload);

  /** Throws a {@link ResolutionException} with the first reason why the overload cannot run. */
  public final void check(Overload overload) {
    overload.checkTypesKnown();
    checkTypes(overload);
    if (showsBodyInPlan(overload)) {
      overload.checkInlinable();
    }
    overload.body();
    checkBody(overload);
  }

  /** What {@link #check} would throw. */
  public final Optional<ResolutionException> obstacle(Overload overload) {
    try {
      check(overload);
      return Optional.empty();
    } catch (ResolutionException e) {
      return Optional.of(e);
    }
  }

  private void checkTypes(Overload overload) {
    Definition definition = overload.definition();
    String lacking =
        Stream.concat(definition.signature().stream(), Stream.of(definition.returnType()))
            .filter(type -> types.toEngine(type).isEmpty())
            .map(Type::toString)
            .distinct()
            .collect(joining(" or "));
    if (!lacking.isEmpty()) {
      throw overload.unsupported(engine + " has no type for " + lacking);
    }
  }
}
