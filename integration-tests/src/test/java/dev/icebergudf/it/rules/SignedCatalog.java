package dev.icebergudf.it.rules;

import dev.icebergudf.sandbox.EngineConfig;
import dev.icebergudf.testing.CatalogServer;
import dev.icebergudf.testing.SigV4Check;
import java.util.Map;

/**
 * Trino's catalog {@code signed}, whose server refuses any request without a good AWS signature.
 */
final class SignedCatalog implements AutoCloseable {
  private static final SigV4Check KEY =
      new SigV4Check("test-id", "test-secret", "eu-west-1", "glue");

  private final CatalogServer server = new CatalogServer();

  SignedCatalog() {
    server.on(CatalogServer.ANY, KEY.guarding(server::serve));
    server.define("lib.next(n:int) int").is("n + 1");
  }

  /** The catalog {@code forged} has the same server, and the wrong secret. */
  void addTo(EngineConfig trino) {
    // The signer is among the jars of the Iceberg connector.
    if (trino.release().hasTables()) {
      trino.catalog("signed").putAll(settings(KEY.secret()));
      trino.catalog("forged").putAll(settings("another-secret"));
    }
  }

  private Map<String, String> settings(String secret) {
    return Map.of(
        "connector.name", "iceberg_udf",
        "iceberg.rest-catalog.uri", server.uri(),
        "iceberg.rest-catalog.security", "SIGV4",
        "iceberg.rest-catalog.signing-name", KEY.service(),
        "s3.region", KEY.region(),
        "s3.aws-access-key", KEY.keyId(),
        "s3.aws-secret-key", secret);
  }

  @Override
  public void close() {
    server.close();
  }
}
