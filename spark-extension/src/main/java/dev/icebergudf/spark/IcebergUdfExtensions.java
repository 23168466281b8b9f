package dev.icebergudf.spark;

import dev.icebergudf.spark.rule.RuleInstaller;
import dev.icebergudf.spark.shim.SparkVersion;
import org.apache.spark.sql.SparkSessionExtensions;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/**
 * Lets Spark call the SQL functions of Iceberg REST catalogs. Add this class's name to {@code
 * spark.sql.extensions}, before or after Iceberg's own extensions.
 */
public final class IcebergUdfExtensions
    extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    // No class that links against Catalyst may be loaded before this check.
    SparkVersion.checkSupported(SparkVersion.running());
    RuleInstaller.install(extensions);
    return BoxedUnit.UNIT;
  }
}
