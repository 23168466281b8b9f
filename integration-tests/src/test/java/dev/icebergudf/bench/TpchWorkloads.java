package dev.icebergudf.bench;

import dev.icebergudf.cli.engines.Engine;
import dev.icebergudf.cli.engines.EngineKind;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Rows read and run time, on TPC-H. */
record QueryBenchmark(Rig rig, Engine engine, Duration time) {
  private static final String[] YEAR = {"DATE '1995-01-01'", "DATE '1996-01-01'"};

  private static final BenchFunction IN_PERIOD =
      BenchFunction.of(
          "tpch",
          "in_period",
          "d:date,starts:date,ends:date",
          "boolean",
          "%1$s >= %2$s AND %1$s < %3$s");
  private static final BenchFunction DISCOUNTED =
      BenchFunction.of(
          "tpch", "discounted", "price:double,rate:double", "double", "%1$s * (1 - %2$s)");
  private static final BenchFunction CHARGED =
      BenchFunction.of(
          "tpch",
          "charged",
          "price:double,rate:double,duty:double",
          "double",
          "%1$s * (1 - %2$s) * (1 + %3$s)");
  private static final BenchFunction ORDERS_IN =
      BenchFunction.of(
          "tpch",
          "orders_in",
          "starts:date,ends:date",
          "struct<custkey:long,totalprice:double>",
          "SELECT custkey, totalprice FROM lake.tpch.orders WHERE orderdate >= %1$s AND orderdate < %2$s");

  void run() throws IOException {
    rig.define(engine, List.of(IN_PERIOD, DISCOUNTED, CHARGED, ORDERS_IN));
    MarkdownTable rowsRead = Comparison.formTable(kind() + ": rows read");
    MarkdownTable runTime = Comparison.timeTable(kind() + ": run time in ms");
    for (Comparison comparison :
        List.of(
            new Comparison(
                "A year of orders, through a scalar", engine, IN_PERIOD, this::scalarFilter),
            new Comparison(
                "A year of orders, through a table function", engine, ORDERS_IN, this::tableFilter),
            new Comparison("A join to a table function", engine, ORDERS_IN, this::join),
            new Comparison("TPC-H Q1", engine, CHARGED, this::pricingSummary))) {
      comparison.addRowsRead(rowsRead);
      comparison.measure(sql -> Samples.wallMillis(() -> engine.query(sql)), time, runTime);
    }
    rowsRead.print();
    runTime.print();
  }

  private String scalarFilter(Form form) {
    return "SELECT count(*), sum(totalprice) FROM lake.tpch.orders WHERE "
        + IN_PERIOD.call(form, kind(), "orderdate", YEAR[0], YEAR[1]);
  }

  private String tableFilter(Form form) {
    return "SELECT count(*), sum(totalprice) FROM " + ORDERS_IN.call(form, kind(), YEAR) + " AS o";
  }

  private String join(Form form) {
    return """
    SELECT c.mktsegment, sum(o.totalprice)
    FROM lake.tpch.customer AS c JOIN %s AS o ON c.custkey = o.custkey
    GROUP BY c.mktsegment
    """
        .formatted(ORDERS_IN.call(form, kind(), YEAR));
  }

  private String pricingSummary(Form form) {
    return """
    SELECT returnflag, linestatus, sum(quantity), sum(extendedprice), sum(%s), sum(%s),
      avg(quantity), avg(extendedprice), avg(discount), count(*)
    FROM lake.tpch.lineitem WHERE shipdate <= DATE '1998-09-02'
    GROUP BY returnflag, linestatus ORDER BY returnflag, linestatus
    """
        .formatted(
            DISCOUNTED.call(form, kind(), "extendedprice", "discount"),
            CHARGED.call(form, kind(), "extendedprice", "discount", "tax"));
  }

  private EngineKind kind() {
    return engine.kind();
  }
}
