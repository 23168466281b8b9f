package dev.icebergudf.cli.source.reader;

import com.google.common.base.CharMatcher;
import dev.icebergudf.cli.source.FunctionTest;
import dev.icebergudf.cli.source.FunctionTest.Expectation;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.cli.source.Tolerance;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Reads the {@code tests:} of one definition. What is unknown, because the definition itself is at
 * fault, is not checked.
 *
 * @param definitionIds by their number of parameters, the overloads that the definition makes
 * @param table whether it is a table function
 * @param tolerance the definition's
 */
record YamlTests(
    Map<Integer, String> definitionIds,
    Optional<Boolean> table,
    Optional<Integer> columns,
    Tolerance tolerance) {
  private static final List<String> KEYS =
      List.of("name", "args", "expect", "expect-error", "tolerance", "user");

  Optional<FunctionTest> read(YamlValue test) {
    return test.fields(KEYS).flatMap(fields -> read(test, fields));
  }

  private Optional<FunctionTest> read(YamlValue test, YamlFields fields) {
    Optional<String> name = fields.text("name");
    YamlValue place = fields.optional("args").orElse(test);
    List<SourceSql> arguments =
        fields
            .list("args")
            .map(values -> counted(place, values, definitionIds.keySet(), "'args'", "parameter"))
            .orElse(List.of());
    String definitionId = definitionIds.getOrDefault(arguments.size(), "");
    Tolerance allowed =
        fields.optional("tolerance").flatMap(YamlValue::tolerance).orElse(tolerance);
    Optional<String> user = fields.optional("user").flatMap(YamlTests::user);
    return expectation(fields)
        .map(
            expected ->
                new FunctionTest(
                    name, test.line(), definitionId, arguments, expected, allowed, user));
  }

  /** Trino's protocol carries the name in an HTTP header. */
  private static Optional<String> user(YamlValue value) {
    return value
        .nonEmptyText()
        .flatMap(
            name ->
                CharMatcher.inRange(' ', '~').matchesAllOf(name)
                    ? Optional.of(name)
                    : value.refuse("'user' may hold only printable ASCII characters"));
  }

  private Optional<Expectation> expectation(YamlFields fields) {
    Optional<YamlValue> error = fields.given("expect-error");
    if (error.isEmpty()) {
      return fields.isMistyped("expect-error")
          ? Optional.empty()
          : fields.required("expect").flatMap(this::answer);
    }
    return fields.given("expect").isPresent()
        ? error.get().refuse("give 'expect' or 'expect-error', not both")
        : failure(error.get());
  }

  private static Optional<Expectation> failure(YamlValue error) {
    if (!error.isBoolean()) {
      return YamlSql.read(error, YamlValue::name)
          .map(message -> new FunctionTest.Failure(Optional.of(message)));
    }
    return error.bool().orElse(true)
        ? Optional.of(new FunctionTest.Failure(Optional.empty()))
        : error.refuse(
            "'expect-error' takes true or a part of the message; for a call that succeeds, give 'expect'");
  }

  private Optional<Expectation> answer(YamlValue expect) {
    if (table.isEmpty()) {
      return Optional.empty();
    }
    if (!table.get()) {
      return YamlSql.read(expect).map(FunctionTest.Value::new);
    }
    return expect.list().map(rows -> new FunctionTest.Rows(rows.stream().map(this::row).toList()));
  }

  private List<SourceSql> row(YamlValue row) {
    return row.list()
        .map(values -> counted(row, values, columns.stream().toList(), "the row", "column"))
        .orElse(List.of());
  }

  private static List<SourceSql> counted(
      YamlValue place,
      List<YamlValue> values,
      Collection<Integer> counts,
      String label,
      String unit) {
    if (!counts.isEmpty() && !counts.contains(values.size())) {
      int least = Collections.min(counts);
      int most = Collections.max(counts);
      String advice = values.size() > most ? "; put quotes around SQL that holds a comma" : "";
      place.report(
          "%s needs one value for each %s: %s, not %s%s"
              .formatted(
                  label,
                  unit,
                  least == most ? most : least + " to " + most,
                  values.size(),
                  advice));
    }
    return YamlSql.readAll(values);
  }
}
