package dev.icebergudf.cli.testing.engines;

import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.sql.Dialect;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The engines to test in.
 *
 * @param releases one for each engine
 * @param timeout for a statement, if the user has set one
 * @param changing whether functions change while the engines run, so that these must cache none
 */
public record EngineSettings(
    List<EngineRelease> releases, Optional<Duration> timeout, boolean changing) {
  public List<Dialect> dialects() {
    return releases.stream().map(EngineRelease::dialect).toList();
  }
}
