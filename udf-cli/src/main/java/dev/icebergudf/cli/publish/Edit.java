package dev.icebergudf.cli.publish;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.FunctionMetadata;
import java.util.Optional;

/**
 * A change to one function that is about to be written.
 *
 * @param before nothing if the function is new, dropped or damaged
 * @param after nothing for a drop
 */
public record Edit(
    FunctionIdentifier function,
    Optional<FunctionMetadata> before,
    Optional<FunctionMetadata> after) {}
