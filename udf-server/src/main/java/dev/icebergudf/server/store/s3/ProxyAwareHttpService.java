package dev.icebergudf.server.store.s3;

import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.http.SdkHttpService;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.http.apache5.ProxyConfiguration;

/**
 * Makes HTTP clients that follow {@code HTTPS_PROXY}. Left alone, the SDK reads that variable only
 * for a proxy that itself speaks TLS, and otherwise takes {@code HTTP_PROXY} for every request.
 * This can go once the SDK picks the variable by the request's scheme, as the AWS command line
 * does.
 *
 * <p>It is public because the SDK makes one by its name.
 */
public final class ProxyAwareHttpService implements SdkHttpService {
  /** Only a system property reaches the clients that the SDK makes for credentials, as for STS. */
  static void install() {
    System.getProperties()
        .putIfAbsent(
            SdkSystemSetting.SYNC_HTTP_SERVICE_IMPL.property(),
            ProxyAwareHttpService.class.getName());
  }

  @Override
  public Apache5HttpClient.Builder createHttpClientBuilder() {
    if (System.getProperty("http.proxyHost") != null) {
      // The SDK follows the JVM's own setting, which it puts before the environment's.
      return Apache5HttpClient.builder();
    }
    EnvironmentProxies proxies = new EnvironmentProxies(System.getenv());
    return Apache5HttpClient.builder()
        .proxyConfiguration(
            ProxyConfiguration.builder()
                .useSystemPropertyValues(false)
                .useEnvironmentVariableValues(false)
                .build())
        .httpRoutePlanner(proxies)
        .credentialsProvider(proxies.credentials());
  }
}
