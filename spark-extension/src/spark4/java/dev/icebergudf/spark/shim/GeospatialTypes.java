package dev.icebergudf.spark.shim;

import com.google.common.base.Ascii;
import dev.icebergudf.types.GeographyType;
import dev.icebergudf.types.GeometryType;
import dev.icebergudf.types.Type;
import java.util.Optional;
import org.apache.spark.SparkIllegalArgumentException;
import org.apache.spark.sql.types.DataType;

/**
 * Maps geometry and geography as Iceberg's Spark connector does. Spark 4.0 cannot load this class.
 */
final class GeospatialTypes {
  private GeospatialTypes() {}

  /** Empty if Spark lacks the reference system or the edge algorithm. */
  static Optional<DataType> toSpark(Type type) {
    try {
      if (type instanceof GeographyType geography) {
        return Optional.of(
            org.apache.spark.sql.types.GeographyType.apply(geography.crs(), geography.algorithm()));
      }
      return Optional.of(
          org.apache.spark.sql.types.GeometryType.apply(((GeometryType) type).crs()));
    } catch (SparkIllegalArgumentException e) {
      return Optional.empty();
    }
  }

  /** Empty for any other type, and for one whose values each have their own reference system. */
  static Optional<Type> fromSpark(DataType type) {
    if (type instanceof org.apache.spark.sql.types.GeometryType geometry
        && !geometry.isMixedSrid()) {
      return Optional.of(new GeometryType(geometry.crs()));
    }
    if (type instanceof org.apache.spark.sql.types.GeographyType geography
        && !geography.isMixedSrid()) {
      return Optional.of(
          new GeographyType(geography.crs(), Ascii.toLowerCase(geography.algorithm().toString())));
    }
    return Optional.empty();
  }
}
