package dev.icebergudf.trino.shim;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SpiReleaseTest {
  @Test
  void aVendorsLabelIsPassedOver() {
    String built = SpiRelease.NUMBER;

    assertThat(List.of(built, built + "-amzn-1", built + "-e.2", built + ".1"))
        .allMatch(SpiRelease::isBuiltFor);
    assertThat(List.of(built + "0", "1" + built, "999", "", "testversion"))
        .noneMatch(SpiRelease::isBuiltFor);
  }
}
