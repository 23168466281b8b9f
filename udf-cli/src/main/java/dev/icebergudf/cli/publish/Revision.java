package dev.icebergudf.cli.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionMetadataBuilder;
import dev.icebergudf.metadata.FunctionMetadataParser;
import dev.icebergudf.metadata.InvalidMetadataException;
import dev.icebergudf.server.rules.ClientLimits;
import dev.icebergudf.types.Type;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Brings a function to a wanted state, keeping its identity, and as many of its versions and as
 * much of its log as there is room for. The rest stay in the store's older files.
 */
final class Revision {
  /** Engines fetch every version to run one, so past this size the oldest are left out. */
  private static final int TARGET_BYTES = 4 * 1024 * 1024;

  /** The numbers of versions to try, when all of them take too much room. */
  private static final List<Integer> FEWER_VERSIONS = List.of(30, 10, 5, 3);

  private Revision() {}

  /** The next metadata, or nothing if {@code current} already says what {@code wanted} does. */
  static Optional<FunctionMetadata> of(
      FunctionMetadata current, FunctionMetadata wanted, Instant time) {
    FunctionMetadataBuilder next = revised(current, wanted, time);
    Optional<FunctionMetadata> whole = withinLimits(next::build);
    // The builder tidies what it touches, such as "doc": null. That alone is not a change.
    if (whole.isPresent()
        && (whole.get().equals(current)
            || whole.equals(withinLimits(revised(current, current, time)::build)))) {
      return Optional.empty();
    }
    return whole.flatMap(all -> withinTarget(() -> all)).or(() -> Optional.of(trimmed(next)));
  }

  /**
   * Metadata that says what {@code next} does and holds no other version, for when {@code secure}
   * goes off. Its versions are numbered on from those of {@code previous}.
   */
  static FunctionMetadata withoutPast(
      FunctionMetadata previous, FunctionMetadata next, Instant time) {
    FunctionMetadataBuilder builder = revised(previous, next, List.of(), time);
    next.definitions().forEach(builder::addDefinition);
    return adopted(builder.build());
  }

  /** A new function, made at the given time, that says what {@code wanted} does. */
  static FunctionMetadata first(FunctionMetadata wanted, Instant time) {
    return loadable(revised(FunctionMetadata.builder().build(), wanted, time).build());
  }

  /** Metadata that has a past of its own, which it keeps whole if a client can load that. */
  static FunctionMetadata adopted(FunctionMetadata metadata) {
    return withinLimits(() -> loadable(metadata)).orElseGet(() -> trimmed(metadata.toBuilder()));
  }

  private static FunctionMetadata trimmed(FunctionMetadataBuilder builder) {
    for (int versions : FEWER_VERSIONS) {
      Optional<FunctionMetadata> metadata = withinTarget(builder.historyLimit(versions)::build);
      if (metadata.isPresent()) {
        return metadata.get();
      }
    }
    // A second version is worth its size: it is the newest, so the numbering goes on from it.
    return withinLimits(() -> loadable(builder.historyLimit(2).build()))
        .orElseGet(() -> loadable(builder.historyLimit(1).build()));
  }

  private static Optional<FunctionMetadata> withinTarget(Supplier<FunctionMetadata> build) {
    return withinLimits(build)
        .filter(each -> FunctionMetadataParser.toJson(each).getBytes(UTF_8).length <= TARGET_BYTES)
        .flatMap(each -> withinLimits(() -> loadable(each)));
  }

  private static FunctionMetadata loadable(FunctionMetadata metadata) {
    return ClientLimits.check(metadata.withCanonicalTypes());
  }

  /** A fault that is not one of size comes up again, and is reported, with the last try. */
  private static Optional<FunctionMetadata> withinLimits(Supplier<FunctionMetadata> build) {
    try {
      return Optional.of(build.get());
    } catch (InvalidMetadataException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  private static FunctionMetadataBuilder revised(
      FunctionMetadata current, FunctionMetadata wanted, Instant time) {
    return revised(current, wanted, wanted.definitions(), time);
  }

  /** Takes the function's own fields from {@code wanted}, and leaves it the given overloads. */
  private static FunctionMetadataBuilder revised(
      FunctionMetadata current, FunctionMetadata wanted, List<Definition> overloads, Instant time) {
    FunctionMetadataBuilder builder =
        current.toBuilder()
            .clock(Clock.fixed(time, ZoneOffset.UTC))
            .allowDroppingDialects()
            .setDoc(wanted.doc().orElse(null))
            .setLocation(wanted.location().orElse(null))
            .setProperties(wanted.properties())
            .setSecure(wanted.secure())
            .copyUnknownFields(wanted);
    Set<List<Type>> kept = overloads.stream().map(Definition::signature).collect(toSet());
    for (Definition definition : current.definitions()) {
      if (!kept.contains(definition.signature())) {
        builder.removeDefinition(definition.signature());
      }
    }
    overloads.forEach(builder::putDefinition);
    return builder;
  }
}
