package dev.icebergudf.bench;

import dev.icebergudf.sandbox.sql.Dialect;
import java.util.List;
import java.util.function.Function;

/** Costly bodies over text, whose arguments repeat or do not. */
record RepeatWorkloads(Dialect engine, Visits visits) {
  private static final BenchFunction SOURCE =
      BenchFunction.of(
          "repeats.source",
          "agent:string,url:string",
          "string",
          """
          concat(
            CASE WHEN regexp_like(%1$s, '[Bb]ot|[Cc]rawl|[Ss]pider') THEN 'robot ' ELSE '' END,
            CASE WHEN regexp_like(%1$s, 'Mobile|Android|iP(hone|ad)') THEN 'phone ' ELSE 'desk ' END,
            coalesce(regexp_extract(%1$s, '(Firefox|Chrome|Safari)/[0-9]+', 1), ''),
            coalesce(regexp_extract(%2$s, '^https?://([^/]+)/', 1), ''),
            CASE WHEN regexp_like(%2$s, '[?&]utm_[a-z]+=') THEN ' paid ' ELSE ' ' END,
            regexp_replace(%2$s, '^.*/|[0-9]+', ''))""");

  List<Workload> all() {
    return List.of(
        pairs("repeated", "Six regular expressions, 2,000 pairs", ""),
        pairs("distinct", "Six regular expressions, all distinct", "own_"));
  }

  /** Other bodies, other input, and other places for a call. */
  List<Workload> shapes() {
    BenchFunction json = json();
    BenchFunction hash = hash();
    return List.of(
        pairs("sorted", "Sorted pairs", "sorted_"),
        pairs("skewed", "Skewed pairs", "skewed_"),
        lengths("json", "Three JSON paths, 2,000 values", json, "event", "url"),
        lengths("json-distinct", "Three JSON paths, all distinct", json, "own_event", "url"),
        lengths("hash", "A salted SHA-256, 2,000 pairs", hash, "agent", "url"),
        lengths("hash-distinct", "A salted SHA-256, all distinct", hash, "own_agent", "own_url"),
        lengths(
            "long",
            "Six regular expressions, values of 1 kB",
            SOURCE,
            "lpad(agent, 1000, ' ')",
            "url"),
        query(
            "in-filter",
            "Pairs in a filter",
            SOURCE,
            form ->
                "SELECT count(*) FROM %s WHERE %s LIKE '%%paid%%'"
                    .formatted(visits.table(), source(form))),
        query(
            "in-key",
            "Pairs in a GROUP BY",
            SOURCE,
            form ->
                "SELECT %s, count(*) FROM %s GROUP BY 1".formatted(source(form), visits.table())),
        query(
            "in-join",
            "Pairs in a join's key",
            SOURCE,
            form ->
                "SELECT count(*) FROM %s JOIN (VALUES 40, 45, 50) AS sizes(n) ON length(%s) = n"
                    .formatted(visits.table(), source(form))),
        query(
            "in-lambda",
            "Pairs in a lambda",
            SOURCE,
            form ->
                "SELECT sum(length(array_join(transform(split(url, '=='), u -> %s), ''))) FROM %s"
                    .formatted(SOURCE.call(form, engine, "agent", "u"), visits.table())),
        query(
            "wide-filter",
            "6 ten-branch calls in a filter",
            WideWorkloads.TIER,
            form ->
                "SELECT count(*) FROM %s WHERE %s + %s + %s > %s + %s + %s"
                    .formatted(
                        visits.table(),
                        tier(form, "x", "y"),
                        tier(form, "(x / 2)", "y"),
                        tier(form, "x", "(y / 3)"),
                        tier(form, "y", "x"),
                        tier(form, "(y / 2)", "x"),
                        tier(form, "y", "(x / 3)"))));
  }

  private BenchFunction json() {
    String path = engine == Dialect.TRINO ? "json_extract_scalar" : "get_json_object";
    return BenchFunction.of(
        "repeats.summary",
        "event:string,url:string",
        "string",
        "concat(PATH(%1$s, '$.device.os'), PATH(%1$s, '$.item.name'), PATH(%1$s, '$.kind'), substr(%2$s, 9, 5))"
            .replace("PATH", path));
  }

  private BenchFunction hash() {
    String salted = "concat(%1$s, ':salt:', %2$s)";
    return BenchFunction.of(
        "repeats.pseudonym",
        "agent:string,url:string",
        "string",
        (engine == Dialect.TRINO ? "lower(to_hex(sha256(to_utf8(%s))))" : "sha2(%s, 256)")
            .formatted(salted));
  }

  private String source(Form form) {
    return SOURCE.call(form, engine, "agent", "url");
  }

  private String tier(Form form, String amount, String rate) {
    return WideWorkloads.TIER.call(form, engine, amount, rate);
  }

  private Workload pairs(String id, String title, String prefix) {
    return lengths(id, title, SOURCE, prefix + "agent", prefix + "url");
  }

  private Workload lengths(String id, String title, BenchFunction function, String... arguments) {
    return query(
        id,
        title,
        function,
        form ->
            "SELECT sum(length(%s)) FROM %s"
                .formatted(function.call(form, engine, arguments), visits.table()));
  }

  private Workload query(
      String id, String title, BenchFunction function, Function<Form, String> query) {
    return new Workload(id, visits.title(title), List.of(function), query);
  }
}
