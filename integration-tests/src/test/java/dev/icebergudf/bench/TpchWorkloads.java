package dev.icebergudf.bench;

import dev.icebergudf.sandbox.sql.Dialect;
import java.util.List;

/** Queries on TPC-H in Iceberg tables. */
record TpchWorkloads(Dialect engine) {
  private static final String[] YEAR = {"DATE '1995-01-01'", "DATE '1996-01-01'"};

  private static final BenchFunction IN_PERIOD =
      BenchFunction.of(
          "tpch.in_period",
          "d:date,starts:date,ends:date",
          "boolean",
          "%1$s >= %2$s AND %1$s < %3$s");
  private static final BenchFunction DISCOUNTED =
      BenchFunction.of(
          "tpch.discounted", "price:double,rate:double", "double", "%1$s * (1 - %2$s)");
  private static final BenchFunction CHARGED =
      BenchFunction.of(
          "tpch.charged",
          "price:double,rate:double,duty:double",
          "double",
          "%1$s * (1 - %2$s) * (1 + %3$s)");
  private static final BenchFunction ORDERS_IN =
      BenchFunction.of(
          "tpch.orders_in",
          "starts:date,ends:date",
          "table<custkey:long,totalprice:double>",
          "SELECT custkey, totalprice FROM lake.tpch.orders WHERE orderdate >= %1$s AND orderdate < %2$s");
  private static final BenchFunction BALANCE_OF =
      BenchFunction.of(
          "tpch.balance_of",
          "who:long",
          "double",
          "SELECT max(acctbal) FROM lake.tpch.customer WHERE custkey = %1$s");
  private static final BenchFunction ORDERS_OF =
      BenchFunction.of(
          "tpch.orders_of",
          "who:long,starts:date,ends:date",
          "table<totalprice:double>",
          "SELECT totalprice FROM lake.tpch.orders WHERE custkey = %1$s AND orderdate >= %2$s AND orderdate < %3$s");

  List<Workload> all() {
    return List.of(
        new Workload(
            "scalar-filter",
            "A year of orders, through a scalar",
            List.of(IN_PERIOD),
            this::scalarFilter),
        new Workload(
            "table-filter",
            "A year of orders, through a table function",
            List.of(ORDERS_IN),
            this::tableFilter),
        new Workload(
            "view-filter",
            "A year of orders, through a view's column",
            List.of(IN_PERIOD),
            this::createView,
            form -> "SELECT count(*), sum(totalprice) FROM %s WHERE is_due".formatted(view(form))),
        new Workload("join", "A join to a table function", List.of(ORDERS_IN), this::join),
        new Workload(
            "q1",
            "TPC-H Q1, with its arithmetic in functions",
            List.of(DISCOUNTED, CHARGED),
            this::pricingSummary),
        new Workload(
            "lookup",
            "A scalar that looks up each order's customer",
            List.of(BALANCE_OF),
            this::lookup),
        new Workload(
            "lateral",
            "A table function of each customer's orders",
            List.of(ORDERS_OF),
            this::lateral));
  }

  private String scalarFilter(Form form) {
    return "SELECT count(*), sum(totalprice) FROM lake.tpch.orders WHERE "
        + IN_PERIOD.call(form, engine, "orderdate", YEAR[0], YEAR[1]);
  }

  private List<String> createView(Form form) {
    return List.of(
        "CREATE %s VIEW %s AS SELECT totalprice, %s AS is_due FROM lake.tpch.orders"
            .formatted(
                engine == Dialect.TRINO ? "" : "TEMPORARY",
                view(form),
                IN_PERIOD.call(form, engine, "orderdate", YEAR[0], YEAR[1])));
  }

  private String view(Form form) {
    return (engine == Dialect.TRINO ? "memory.default." : "") + "due_" + form.name();
  }

  private String tableFilter(Form form) {
    return "SELECT count(*), sum(totalprice) FROM " + ORDERS_IN.call(form, engine, YEAR) + " AS o";
  }

  private String join(Form form) {
    return """
    SELECT c.mktsegment, sum(o.totalprice)
    FROM lake.tpch.customer AS c JOIN %s AS o ON c.custkey = o.custkey
    GROUP BY c.mktsegment
    """
        .formatted(ORDERS_IN.call(form, engine, YEAR));
  }

  private String pricingSummary(Form form) {
    return """
    SELECT returnflag, linestatus, sum(quantity), sum(extendedprice), sum(%s), sum(%s),
      avg(quantity), avg(extendedprice), avg(discount), count(*)
    FROM lake.tpch.lineitem WHERE shipdate <= DATE '1998-09-02'
    GROUP BY returnflag, linestatus ORDER BY returnflag, linestatus
    """
        .formatted(
            DISCOUNTED.call(form, engine, "extendedprice", "discount"),
            CHARGED.call(form, engine, "extendedprice", "discount", "tax"));
  }

  private String lookup(Form form) {
    return """
    SELECT count(*), sum(o.totalprice) FROM lake.tpch.orders AS o
    WHERE o.orderdate >= %s AND o.orderdate < %s AND %s > 0
    """
        .formatted(YEAR[0], YEAR[1], BALANCE_OF.call(form, engine, "o.custkey"));
  }

  private String lateral(Form form) {
    return """
    SELECT c.mktsegment, sum(o.totalprice)
    FROM lake.tpch.customer AS c, LATERAL (SELECT * FROM %s AS t) AS o
    GROUP BY c.mktsegment
    """
        .formatted(ORDERS_OF.call(form, engine, "c.custkey", YEAR[0], YEAR[1]));
  }
}
