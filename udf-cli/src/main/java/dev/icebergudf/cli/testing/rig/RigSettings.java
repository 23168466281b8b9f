package dev.icebergudf.cli.testing.rig;

import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.sql.Dialect;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What to test in.
 *
 * @param releases one for each engine
 * @param timeout for a statement, if the user has set one
 * @param changing whether functions change while the engines run, so that these must cache none
 */
public record RigSettings(
    List<EngineRelease> releases, Optional<Duration> timeout, boolean changing) {
  public List<Dialect> engines() {
    return releases.stream().map(EngineRelease::dialect).toList();
  }

  /** For a statement that the author wrote. */
  Duration longTimeout() {
    return timeout.orElse(Duration.ofMinutes(3));
  }

  /** For generated inputs, which may ask for far more work than the author ever would. */
  Duration shortTimeout() {
    return timeout.orElse(Duration.ofSeconds(30));
  }
}
