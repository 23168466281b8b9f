package dev.icebergudf.types;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;

/** A shape on the globe, in a coordinate reference system, with an algorithm for its edges. */
public record GeographyType(String crs, String algorithm) implements Type {
  static final String DEFAULT_ALGORITHM = "spherical";
  private static final List<String> ALGORITHMS =
      List.of(DEFAULT_ALGORITHM, "vincenty", "thomas", "andoyer", "karney");

  public GeographyType {
    checkArgument(!crs.isBlank(), "a coordinate reference system cannot be empty");
    checkArgument(ALGORITHMS.contains(algorithm), "the edge algorithms are %s", ALGORITHMS);
  }

  @Override
  public String toString() {
    return crs.equals(GeometryType.DEFAULT_CRS) && algorithm.equals(DEFAULT_ALGORITHM)
        ? "geography"
        : "geography(" + crs + "," + algorithm + ")";
  }
}
