package dev.icebergudf.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URISyntaxException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import org.apache.spark.sql.connector.catalog.FunctionCatalog;
import org.junit.jupiter.api.Test;

/**
 * No Spark so far lets a catalog plugin hold SQL functions. Once one does, our rule would take
 * their calls before Spark sees them. These tests fail on that Spark, so that {@code NameQualifier}
 * is taught which of the two comes first before the release is admitted.
 */
class SparksOwnFunctionsIT {
  private static final String NEWS =
      "This Spark may have catalog SQL functions of its own, which ours would shadow";

  private static final Pattern FUNCTION_TYPE =
      Pattern.compile(
          "org/apache/spark/sql/connector/(?:\\w+/)*(\\w*(?:Function|Routine|UDF|Udf)\\w*)\\.class");

  @Test
  void theConnectorApiHasNoNewKindOfFunction() throws IOException, URISyntaxException {
    File catalyst =
        new File(FunctionCatalog.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (ZipFile jar = new ZipFile(catalyst)) {
      List<String> types =
          jar.stream()
              .map(entry -> FUNCTION_TYPE.matcher(entry.getName()))
              .filter(Matcher::matches)
              .map(name -> name.group(1))
              .toList();
      assertThat(types)
          .as(NEWS)
          .contains("FunctionCatalog")
          .isSubsetOf(
              "AggregateFunction",
              "BoundFunction",
              "Function",
              "FunctionCatalog",
              "FunctionDependency",
              "ReducibleFunction",
              "ScalarFunction",
              "SimpleFunction",
              "UnboundFunction");
    }
  }

  @Test
  void aFunctionCatalogHasNoNewMethod() {
    assertThat(FunctionCatalog.class.getDeclaredMethods())
        .as(NEWS)
        .extracting(Method::getName)
        .containsExactlyInAnyOrder("functionExists", "listFunctions", "loadFunction");
  }
}
