package dev.icebergudf.spark.catalog;

import dev.icebergudf.engine.Availability;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.spark.type.SparkTypes;

/** Whether Spark can run an overload. */
public final class SparkAvailability extends Availability {
  public static final SparkAvailability INSTANCE = new SparkAvailability();

  private SparkAvailability() {
    super("Spark", SparkTypes.MAPPING);
  }

  @Override
  protected boolean showsBodyInPlan(Overload overload) {
    return true;
  }

  /** How Spark reads a body depends on the session, so only a call finds a fault in it. */
  @Override
  protected void checkBody(Overload overload) {}
}
