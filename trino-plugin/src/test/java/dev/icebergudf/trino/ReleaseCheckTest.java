package dev.icebergudf.trino;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.trino.shim.PluginBuild;
import io.trino.spi.TrinoException;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReleaseCheckTest {
  private static final Set<String> TESTED = Set.of("476", "479", "483");

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          # built, inliner, checked, running, inline
          479,     true,  '',      479,        true
          479,     true,  '',      479-amzn-1, true
          479,     true,  '',      480,        false
          480-e.1, true,  480-e.1, 480-e.1,    true
          476,     false, '',      483-e.2,    false
          476,     false, 484,     484,        false
          """)
  void starts(String built, boolean inliner, String checked, String running, boolean inline) {
    ReleaseCheck check = check(built, inliner, checked);
    assertThatNoException().isThrownBy(() -> check.check("udf", running, inline));
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          480,        true,  '',      480,         true,  bin/trino-zip check --trino-home
          480,        true,  '',      480,         false, bin/trino-zip check --trino-home
          479-amzn-1, true,  '',      479-amzn-1,  true,  bin/trino-zip check --trino-home
          480-e.1,    true,  480-e.1, 480-e.2,     true,  not been checked on Trino 480-e.2
          476,        false, 484,     485,         false, not been checked on Trino 485
          484,        false, '',      483,         false, not been checked on Trino 483
          476,        false, '',      476,         true,  has no inliner
          479,        true,  '',      4790,        true,  bin/release --trino-home
          479,        true,  '',      testversion, true,  iceberg-udf.inline=false
          """)
  void refuses(
      String built, boolean inliner, String checked, String running, boolean inline, String cure) {
    ReleaseCheck check = check(built, inliner, checked);
    assertThatThrownBy(() -> check.check("udf", running, inline))
        .isInstanceOf(TrinoException.class)
        .hasMessageStartingWith("Catalog udf cannot start")
        .hasMessageContaining(cure);
  }

  @Test
  void namesWhatAnotherReleaseLacks() {
    PluginBuild build = new PluginBuild("476", false, TESTED, Set.of("490"));
    ReleaseCheck check = new ReleaseCheck(build, () -> Set.of("io.trino.spi.Node.isCoordinator"));
    assertThatThrownBy(() -> check.check("udf", "490", false))
        .hasMessageContaining("Trino 490, which lacks io.trino.spi.Node.isCoordinator")
        .hasMessageNotContaining("inline=false");
  }

  @Test
  void theDefaultBuildIsOfATestedRelease() {
    PluginBuild build = PluginBuild.CURRENT;
    assertThat(build.hasInliner()).isTrue();
    assertThat(build.tested()).contains(build.trinoVersion());
    assertThat(build.checked()).isEmpty();
  }

  private static ReleaseCheck check(String built, boolean inliner, String checked) {
    return new ReleaseCheck(new PluginBuild(built, inliner, TESTED, Set.of(checked)), Set::of);
  }
}
