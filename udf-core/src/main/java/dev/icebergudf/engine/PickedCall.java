package dev.icebergudf.engine;

import dev.icebergudf.engine.match.Constant;
import dev.icebergudf.resolve.Overload;
import java.util.List;
import java.util.Optional;

/**
 * The overload that a call means, and how to pass its arguments. The engine puts each constant in
 * place of its argument, and then casts every argument to its parameter's type.
 *
 * @param argumentIndexes for each parameter, the position of its argument in the call
 * @param constants for each parameter, the converted value of its argument, if that is a literal
 *     whose own type does not widen to the parameter's
 * @param byTypes whether the arguments' types decided it, so that it holds for any values of them
 */
public record PickedCall(
    Overload overload,
    List<Integer> argumentIndexes,
    List<Optional<Constant>> constants,
    boolean byTypes) {}
