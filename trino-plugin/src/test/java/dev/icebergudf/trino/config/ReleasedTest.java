package dev.icebergudf.trino.config;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.icebergudf.testing.Released;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReleasedTest {
  /** A setting that nothing reads is refused, so one that is accepted is still there. */
  @Test
  void keepsEverySetting() throws IOException {
    Map<String, String> settings =
        Released.lines("settings.txt").stream()
            .map(line -> line.split("=", 2))
            .collect(toMap(pair -> pair[0], pair -> pair[1]));
    assertThatNoException().isThrownBy(() -> UdfConfig.from(settings));
  }
}
