package dev.icebergudf.trino;

import static io.trino.spi.StandardErrorCode.CONFIGURATION_INVALID;

import dev.icebergudf.trino.inliner.contract.Linkage;
import dev.icebergudf.trino.shim.PluginBuild;
import io.trino.spi.TrinoException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Refuses the wrong zip, or one that nobody has tried on this Trino, before anything is used that
 * this Trino may not have.
 *
 * @param missingMembers finds what the connector uses and this Trino lacks
 */
record ReleaseCheck(PluginBuild build, Supplier<Set<String>> missingMembers) {
  static final ReleaseCheck INSTANCE =
      new ReleaseCheck(PluginBuild.CURRENT, () -> Linkage.missingFromJarOf(ReleaseCheck.class));

  private static final String BUILD = "bin/release --trino-home FOLDER";

  void check(String catalog, String trinoVersion, boolean inline) {
    Optional<String> refusal = misfit(trinoVersion, inline).or(() -> unverified(trinoVersion));
    if (refusal.isPresent()) {
      throw new TrinoException(
          CONFIGURATION_INVALID, "Catalog %s cannot start: %s".formatted(catalog, refusal.get()));
    }
  }

  /** Routines need only the SPI, so they run on any release that has what the connector uses. */
  private Optional<String> misfit(String trinoVersion, boolean inline) {
    if (inline && !build.hasInliner()) {
      return Optional.of(
          "this plugin has no inliner, and runs only scalars, as routines. Remove iceberg-udf.inline=true, or install the zip for this Trino, which %s builds"
              .formatted(BUILD));
    }
    if (build.isBuiltFor(trinoVersion)) {
      return Optional.empty();
    }
    Set<String> missing = missingMembers.get();
    if (missing.isEmpty() && !inline) {
      return Optional.empty();
    }
    return Optional.of(
        "this plugin is made for Trino %s, and this is Trino %s%s. Install the zip of iceberg-udf for this Trino, which %s builds%s"
            .formatted(
                build.trinoVersion(),
                trinoVersion,
                missing.isEmpty() ? "" : ", which lacks " + String.join(", ", missing),
                BUILD,
                missing.isEmpty()
                    ? ", or set iceberg-udf.inline=false to run scalars as routines, without table functions"
                    : ""));
  }

  private Optional<String> unverified(String trinoVersion) {
    return build.isVerifiedOn(trinoVersion)
        ? Optional.empty()
        : Optional.of(
            "this plugin has not been checked on Trino %s. In iceberg-udf's sources, run bin/trino-zip check --trino-home FOLDER ZIP, and once that has passed, install the zip again"
                .formatted(trinoVersion));
  }
}
