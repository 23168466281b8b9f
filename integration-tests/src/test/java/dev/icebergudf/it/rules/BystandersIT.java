package dev.icebergudf.it.rules;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * A query with no call costs no request. This counts all requests, so no test may run beside it.
 */
class BystandersIT {
  @OnBothEngines
  void bystandersMakeNoRequest(Session sql) throws InterruptedException {
    sql.awaitCacheExpiry();
    long before = sql.platform().requests("/v1/");
    sql.assertRows(
        "SELECT upper(name), lake.system.bucket(%s) FROM lake.shop.items WHERE abs(id) = 1"
            .formatted(sql.choose("id, 1", "1, id")),
        "[[BOLT, 0]]");
    assertThat(sql.platform().requests("/v1/")).isEqualTo(before);
  }
}
