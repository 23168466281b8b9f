package dev.icebergudf.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CacheSettingsTest {
  @Test
  void hasDefaultsAndPassesOverOtherKeys() {
    CacheSettings settings = CacheSettings.from(Map.of("dialects", "trino"));
    assertThat(settings.ttl()).hasSeconds(30);
    assertThat(settings.maxStaleness()).hasMinutes(5);
    assertThat(settings.maxWait()).hasSeconds(25);
  }

  @ParameterizedTest
  @CsvSource({
    "0s, PT0S",
    "250ms, PT0.25S",
    "1.5m, PT90S",
    "' 10 MIN ', PT10M",
    "2h, PT2H",
    "1d, PT24H"
  })
  void readsDurations(String text, Duration expected) {
    assertThat(CacheSettings.from(Map.of("cache-ttl", text)).ttl()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "cache-ttl, 30",
    "cache-ttl, -1s",
    "cache-ttl, ''",
    "max-staleness, 5 weeks",
    "max-staleness, 99999999999999999999d",
    "max-wait, 0s"
  })
  void refusesOtherValuesByName(String name, String value) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> CacheSettings.from(Map.of(name, value)))
        .withMessageStartingWith("Invalid " + name + " '" + value + "': ");
  }
}
