package dev.icebergudf.spark;

import dev.icebergudf.testing.Released;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The settings of the last release still apply. */
class ReleasedIT extends SparkFixture {
  static List<String> settings() throws IOException {
    return Released.lines("settings.txt");
  }

  @ParameterizedTest
  @MethodSource("settings")
  void keepsEverySetting(String line) {
    function("lib.one() int").is("1");
    Released.checkSetting(
        line,
        server,
        settings -> {
          settings.forEach((key, value) -> configure("udf." + key, value));
          sql("SELECT $.lib.one()");
        });
  }
}
