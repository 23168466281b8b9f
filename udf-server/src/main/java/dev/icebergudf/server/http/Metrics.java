package dev.icebergudf.server.http;

import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.Unit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;

/** What a server tells Prometheus. No label holds a name, so the number of series is bounded. */
final class Metrics {
  private final PrometheusRegistry registry = new PrometheusRegistry();

  private final Counter requests =
      Counter.builder()
          .name("iceberg_udf_requests_total")
          .help("Requests answered")
          .labelNames("route", "status")
          .withoutExemplars()
          .register(registry);

  private final Counter errors =
      Counter.builder()
          .name("iceberg_udf_errors_total")
          .help("Requests answered with an error, by the type in its body")
          .labelNames("type")
          .withoutExemplars()
          .register(registry);

  private final Histogram durations =
      Histogram.builder()
          .name("iceberg_udf_request_duration_seconds")
          .help("Time from the start of a request until its reply is ready")
          .labelNames("route")
          .classicOnly()
          .classicUpperBounds(0.001, 0.005, 0.02, 0.1, 0.5, 2, 10)
          .withoutExemplars()
          .register(registry);

  Metrics(StoreFeed store) {
    GaugeWithCallback.builder()
        .name("iceberg_udf_store_age_seconds")
        .help("Time since the store was last read")
        .callback(gauge -> gauge.call(Unit.nanosToSeconds(store.age().toNanos())))
        .register(registry);
    GaugeWithCallback.builder()
        .name("iceberg_udf_store_up")
        .help("1 if the store can be read, and otherwise 0")
        .callback(gauge -> gauge.call(store.isUp() ? 1 : 0))
        .register(registry);
    // An alert on a rate misses the first of a series that was not there at zero.
    errors.initLabelValues(Reply.INTERNAL_ERROR);
    errors.initLabelValues(Reply.UNAVAILABLE);
    errors.initLabelValues(Reply.NOT_AUTHORIZED);
    errors.initLabelValues(Reply.FORBIDDEN);
  }

  void count(Route route, Reply reply, long nanos) {
    requests.labelValues(route.label(), Integer.toString(reply.status())).inc();
    reply.errorType().ifPresent(type -> errors.labelValues(type).inc());
    durations.labelValues(route.label()).observe(Unit.nanosToSeconds(nanos));
  }

  Reply reply() throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    PrometheusTextFormatWriter.create().write(text, registry.scrape());
    return Reply.ok(PrometheusTextFormatWriter.CONTENT_TYPE, text.toByteArray());
  }
}
