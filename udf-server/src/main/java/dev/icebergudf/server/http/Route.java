package dev.icebergudf.server.http;

import com.google.common.collect.ImmutableList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** What a request's path asks for. */
enum Route {
  CONFIG("v1", "config"),
  LIST_NAMESPACES("v1", "namespaces"),
  LOAD_NAMESPACE("v1", "namespaces", "*"),
  LIST_FUNCTIONS("v1", "namespaces", "*", "functions"),
  LOAD_FUNCTION("v1", "namespaces", "*", "functions", "*"),
  HEALTH("health"),
  METRICS("metrics"),
  OTHER;

  private final ImmutableList<String> pattern;

  Route(String... pattern) {
    this.pattern = ImmutableList.copyOf(pattern);
  }

  static Route of(List<String> path) {
    return Arrays.stream(values()).filter(route -> route.matches(path)).findFirst().orElse(OTHER);
  }

  /** Its name in metrics. */
  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  private boolean matches(List<String> path) {
    return path.size() == pattern.size()
        && IntStream.range(0, path.size())
            .allMatch(i -> pattern.get(i).equals("*") || pattern.get(i).equals(path.get(i)));
  }
}
