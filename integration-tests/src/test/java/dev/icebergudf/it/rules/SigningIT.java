package dev.icebergudf.it.rules;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A stock Trino signs its requests with the jars of its own Iceberg connector. */
class SigningIT {
  private Session trino;

  @RegisterExtension
  final BeforeEachCallback findTrino =
      context -> {
        trino = Platform.of(context).sessions().getFirst();
        assumeTrue(trino.isTrino() && trino.hasTables(), "It needs Trino's Iceberg connector");
      };

  @Test
  void onlyTheRightSecretReadsASignedCatalog() {
    trino.assertRows("SELECT signed.lib.next(41)", "[[42]]");
    trino.assertFails("SELECT forged.lib.next(41)", "signature does not match");
  }
}
