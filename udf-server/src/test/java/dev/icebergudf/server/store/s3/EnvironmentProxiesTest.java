package dev.icebergudf.server.store.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URISyntaxException;
import java.util.Map;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.HttpHost;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Routes are only chosen here: no name is looked up, and nothing is sent. */
class EnvironmentProxiesTest {
  @Test
  void theRequestsSchemePicksTheVariable() throws URISyntaxException {
    Map<String, String> both = Map.of("https_proxy", "tls_out:3128", "HTTP_PROXY", "http://plain/");

    assertThat(proxy(both, "https://s3.test")).isEqualTo("http://tls_out:3128");
    assertThat(proxy(both, "http://s3.test")).isEqualTo("http://plain:80");
    assertThat(proxy(Map.of("HTTPS_PROXY", "https://p"), "https://s3.test"))
        .isEqualTo("https://p:443");
    assertThat(proxy(Map.of("HTTPS_PROXY", "p:1"), "http://s3.test")).isEqualTo("null");
    assertThat(proxy(Map.of("HTTPS_PROXY", "", "HTTP_PROXY", "p:1"), "https://s3.test"))
        .isEqualTo("http://p:1");
  }

  @ParameterizedTest
  @CsvSource({
    "b.s3.test, true",
    "s3.test, true",
    "'other, .S3.test', true",
    "*.test, true",
    "*, true",
    "b.s3.test:443, true",
    "b.s3.test:9000, false",
    "3.test, false",
    "b.s3, false",
    "(, false"
  })
  void noProxyNamesHostsAndAllBelowThem(String noProxy, boolean direct) throws URISyntaxException {
    assertThat(proxy(Map.of("HTTPS_PROXY", "p:1", "no_proxy", noProxy), "https://b.s3.test"))
        .isEqualTo(direct ? "null" : "http://p:1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"socks5://u:hush@p:1080", "http://u:hush@", "http://u:hush here@p"})
  void refusesWhatIsNoHttpProxyWithoutRepeatingIt(String url) {
    assertThatThrownBy(() -> new EnvironmentProxies(Map.of("HTTPS_PROXY", url)))
        .hasMessageStartingWith("HTTPS_PROXY must be")
        .hasMessageNotContaining("hush")
        .hasNoCause();
  }

  private static String proxy(Map<String, String> environment, String target)
      throws URISyntaxException {
    return String.valueOf(
        new EnvironmentProxies(environment)
            .determineProxy(HttpHost.create(target), HttpClientContext.create()));
  }
}
