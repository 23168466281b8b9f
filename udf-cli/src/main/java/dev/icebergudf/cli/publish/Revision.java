package dev.icebergudf.cli.publish;

import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionMetadataBuilder;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Optional;

/** Brings a function to a wanted state, keeping its identity, its versions and its log. */
final class Revision {
  private Revision() {}

  /** The next metadata, or nothing if {@code current} already says what {@code wanted} does. */
  static Optional<FunctionMetadata> of(
      FunctionMetadata current, FunctionMetadata wanted, Instant time) {
    FunctionMetadata next = revised(current, wanted, time);
    // The builder tidies what it touches, such as "doc": null. That alone is not a change.
    return next.equals(current) || next.equals(revised(current, current, time))
        ? Optional.empty()
        : Optional.of(next);
  }

  /** A new function, made at the given time, that says what {@code wanted} does. */
  static FunctionMetadata first(FunctionMetadata wanted, Instant time) {
    return revised(FunctionMetadata.builder().build(), wanted, time);
  }

  private static FunctionMetadata revised(
      FunctionMetadata current, FunctionMetadata wanted, Instant time) {
    FunctionMetadataBuilder builder =
        current.toBuilder()
            .clock(Clock.fixed(time, ZoneOffset.UTC))
            .allowDroppingDialects()
            .setDoc(wanted.doc().orElse(null))
            .setLocation(wanted.location().orElse(null))
            .setProperties(wanted.properties())
            .setSecure(wanted.secure())
            .copyUnknownFields(wanted);
    for (Definition definition : current.definitions()) {
      if (wanted.definition(definition.signature()).isEmpty()) {
        builder.removeDefinition(definition.signature());
      }
    }
    wanted.definitions().forEach(builder::putDefinition);
    return builder.build();
  }
}
