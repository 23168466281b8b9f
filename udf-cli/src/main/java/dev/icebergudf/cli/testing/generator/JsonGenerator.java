package dev.icebergudf.cli.testing.generator;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * JSON texts that have something at each of a function's paths.
 *
 * @param paths the steps of each, which are keys or indexes
 */
record JsonGenerator(List<List<String>> paths, List<Object> edgeCases) implements Generator {
  private static final Pattern STEP =
      Pattern.compile("\\.\"([^\"]*)\"|\\.([^.\\[]+)|\\[['\"]?([^]'\"]*)['\"]?]");
  private static final Pattern INDEX = Pattern.compile("\\d|\\*");

  private static final List<String> VALUES =
      List.of(
          "\"abc\"",
          "42",
          "null",
          "true",
          "[1,2,3]",
          "{\"b\":1}",
          "\"42\"",
          "\"\"",
          "-1.5",
          "[]",
          "{}",
          "[\"x\",null,\"y\"]",
          "\"é \\\"q\\\" \\u00e9\\n\"",
          "\"null\"",
          "\"2024-02-29\"",
          "[{\"a\":1},{\"a\":2}]",
          "1.50",
          "1e2",
          "12345678901234567890");
  private static final List<String> MALFORMED =
      List.of("{", "{'a':1}", "{\"a\":1,\"a\":2}", "{\"a\":1} x", "[1,]");

  static Generator of(Hints hints) {
    List<List<String>> paths = new ArrayList<>();
    hints.literals().stream()
        .filter(text -> text.startsWith("$"))
        .map(JsonGenerator::steps)
        .forEach(paths::add);
    paths.removeIf(List::isEmpty);
    if (paths.isEmpty()) {
      // A schema names its fields, and a path that is an argument may be any.
      Stream.concat(Stream.of("a", "abc"), hints.keys().stream().limit(8))
          .forEach(key -> paths.add(List.of(key)));
    }
    List<String> documents = VALUES.stream().map(value -> document(paths, () -> value)).toList();
    return new JsonGenerator(
        paths, Generator.alternating(documents, VALUES.subList(0, 12), MALFORMED));
  }

  /** It leaves some paths out, and may have blanks between its tokens. */
  @Override
  public Object random(Random random) {
    List<List<String>> some = paths.stream().filter(path -> random.nextInt(5) > 0).toList();
    String text = document(some, () -> Generator.pick(VALUES, random));
    return random.nextInt(4) == 0 ? text.replace(",", ", ").replace("\":", "\" : ") : text;
  }

  private static List<String> steps(String path) {
    return STEP.matcher(path)
        .results()
        .map(
            step ->
                Stream.of(step.group(1), step.group(2), step.group(3))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElseThrow())
        .toList();
  }

  private static String document(List<List<String>> paths, Supplier<String> values) {
    Map<String, List<List<String>>> byStep = new LinkedHashMap<>();
    for (List<String> path : paths) {
      if (!path.isEmpty()) {
        byStep
            .computeIfAbsent(path.get(0), unused -> new ArrayList<>())
            .add(path.subList(1, path.size()));
      }
    }
    if (byStep.isEmpty()) {
      return values.get();
    }
    if (byStep.keySet().stream().allMatch(INDEX.asMatchPredicate())) {
      List<List<String>> within = byStep.values().stream().flatMap(List::stream).toList();
      // Only a list of plain values is long, so that a deep path gives no huge text.
      int length =
          within.stream().allMatch(List::isEmpty)
              ? 3
              : within.stream().allMatch(path -> path.size() < 4) ? 2 : 1;
      return Stream.generate(() -> document(within, values))
          .limit(length)
          .collect(joining(",", "[", "]"));
    }
    return byStep.entrySet().stream()
        .map(step -> TextNode.valueOf(step.getKey()) + ":" + document(step.getValue(), values))
        .collect(joining(",", "{", "}"));
  }
}
