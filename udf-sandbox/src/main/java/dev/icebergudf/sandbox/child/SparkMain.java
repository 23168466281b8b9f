package dev.icebergudf.sandbox.child;

import dev.icebergudf.sandbox.Engine;
import dev.icebergudf.sandbox.plan.SparkBody;
import dev.icebergudf.sandbox.result.Floats;
import dev.icebergudf.sandbox.result.Result;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.CurrentUserContext;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.TryEval;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanHelper;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.JavaConverters;
import scala.runtime.BoxedUnit;

/**
 * A Spark session that answers each statement of its parent with a {@link Result}. It also runs on
 * Spark 3.5, where a method that returns a {@code Seq} has another signature, so it links to none.
 */
@SuppressWarnings("deprecation") // JavaConverters alone is in both Scalas.
final class SparkMain {
  private static final AdaptiveSparkPlanHelper PLANS = new AdaptiveSparkPlanHelper() {};

  private SparkMain() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Parent parent = new Parent();

    SparkSession spark = prepare(SparkSession.builder().appName("iceberg-udf").getOrCreate());
    parent.reply("ready");
    while (true) {
      String[] request = parent.nextRequest().split(" ", 2);
      if (request[0].equals("new-session")) {
        spark = prepare(spark.newSession());
        parent.reply("ready");
      } else if (request[0].equals("user")) {
        CurrentUserContext.CURRENT_USER().set(request[1]);
        parent.reply("ready");
      } else if (request[1].startsWith(SparkBody.KEYWORDS)) {
        parent.reply(BodyAnalysis.describe(spark, request[1]));
      } else {
        parent.reply(run(spark, request[1]));
      }
    }
  }

  private static SparkSession prepare(SparkSession spark) {
    SparkSession.setActiveSession(spark);
    CurrentUserContext.CURRENT_USER().set(Engine.DEFAULT_USER);
    Optional.ofNullable(System.getProperty("iceberg-udf.try-function"))
        .ifPresent(name -> addTryFunction(spark, name));
    return spark;
  }

  /** Spark has an expression that turns an error into NULL, but no way to write it in SQL. */
  @SuppressWarnings("unchecked") // The arguments come as another Seq in each Scala.
  private static void addTryFunction(SparkSession spark, String name) {
    Function1<Object, Expression> builder =
        arguments -> new TryEval((Expression) ((scala.collection.Seq<?>) arguments).head());
    spark
        .sessionState()
        .functionRegistry()
        .createOrReplaceTempFunction(
            name,
            (Function1<scala.collection.immutable.Seq<Expression>, Expression>)
                (Function1<?, Expression>) builder,
            "scala_udf");
  }

  private static Result run(SparkSession spark, String sql) {
    try {
      long start = System.nanoTime();
      Dataset<Row> statement = spark.sql(sql);
      SparkPlan plan = statement.queryExecution().executedPlan();
      Duration planning = Duration.ofNanos(System.nanoTime() - start);

      List<List<@Nullable Object>> rows = new ArrayList<>();
      statement.collectAsList().forEach(row -> rows.add(fields(row)));
      List<Result.Column> columns =
          Arrays.stream(statement.schema().fields())
              .map(field -> new Result.Column(field.name(), field.dataType().catalogString()))
              .toList();
      return new Result.Rows(columns, rows, scanned(plan), planning);
    } catch (Exception | LinkageError | AssertionError | VirtualMachineError failure) {
      failure.printStackTrace(System.err);
      String message = failure instanceof SparkThrowable ? failure.getMessage() : null;
      return new Result.Failure(
          message == null ? failure.toString() : message.strip(),
          !(failure instanceof SparkThrowable error) || error.isInternalError());
    }
  }

  private static long scanned(SparkPlan query) throws ReflectiveOperationException {
    Object subqueries =
        AdaptiveSparkPlanHelper.class
            .getMethod("subqueriesAll", SparkPlan.class)
            .invoke(PLANS, query);
    List<SparkPlan> operators = new ArrayList<>();
    PLANS.foreach(query, node -> add(operators, node));
    for (Object subquery : JavaConverters.seqAsJavaList((scala.collection.Seq<?>) subqueries)) {
      PLANS.foreach((SparkPlan) subquery, node -> add(operators, node));
    }
    return operators.stream()
        .filter(leaf -> leaf instanceof BatchScanExec || leaf instanceof FileSourceScanExec)
        .mapToLong(scan -> scan.longMetric("numOutputRows").value())
        .sum();
  }

  private static BoxedUnit add(List<SparkPlan> operators, SparkPlan operator) {
    operators.add(operator);
    return BoxedUnit.UNIT;
  }

  private static @Nullable Object value(@Nullable Object value) {
    if (value == null
        || value instanceof Boolean
        || value instanceof Double
        || value instanceof BigDecimal
        || value instanceof Temporal) {
      return value;
    }
    if (value instanceof Float number) {
      return Floats.widen(number);
    }
    if (value instanceof Number integer) {
      return integer.longValue();
    }
    if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    }
    if (value instanceof Row struct) {
      return fields(struct);
    }
    if (value instanceof scala.collection.Seq<?> array) {
      List<@Nullable Object> list = new ArrayList<>();
      JavaConverters.seqAsJavaList(array).forEach(item -> list.add(value(item)));
      return list;
    }
    if (value instanceof scala.collection.Map<?, ?> entries) {
      Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
      JavaConverters.mapAsJavaMap(entries).forEach((key, item) -> map.put(value(key), value(item)));
      return map;
    }
    return value.toString();
  }

  private static List<@Nullable Object> fields(Row row) {
    List<@Nullable Object> fields = new ArrayList<>();
    for (int i = 0; i < row.length(); i++) {
      fields.add(value(row.get(i)));
    }
    return fields;
  }
}
