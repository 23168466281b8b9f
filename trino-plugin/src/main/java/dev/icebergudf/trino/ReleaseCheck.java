package dev.icebergudf.trino;

import static io.trino.spi.StandardErrorCode.CONFIGURATION_INVALID;

import dev.icebergudf.trino.inliner.contract.Linkage;
import dev.icebergudf.trino.shim.SpiRelease;
import io.trino.spi.TrinoException;

/** Refuses the wrong zip, before anything is used that this Trino may not have. */
final class ReleaseCheck {
  private ReleaseCheck() {}

  /** Routines need only the SPI, so they run on any release that has what the connector uses. */
  static void check(String catalog, String trinoVersion, boolean inline) {
    if (SpiRelease.isBuiltFor(trinoVersion)) {
      return;
    }
    boolean runsRoutines = Linkage.missingFromJarOf(ReleaseCheck.class).isEmpty();
    if (inline || !runsRoutines) {
      throw new TrinoException(
          CONFIGURATION_INVALID,
          "Catalog %s cannot start: this plugin is made for Trino %s, and this is Trino %s. Install the zip of iceberg-udf for this Trino%s"
              .formatted(
                  catalog,
                  SpiRelease.NUMBER,
                  trinoVersion,
                  runsRoutines
                      ? ", or set iceberg-udf.inline=false to run scalars as routines, without table functions"
                      : ""));
    }
  }
}
