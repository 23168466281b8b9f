package dev.icebergudf.types;

import static com.google.common.base.Preconditions.checkArgument;

/** A shape on a plane, in a coordinate reference system. */
public record GeometryType(String crs) implements Type {
  static final String DEFAULT_CRS = "OGC:CRS84";

  public GeometryType {
    checkArgument(!crs.isBlank(), "a coordinate reference system cannot be empty");
  }

  @Override
  public String toString() {
    return crs.equals(DEFAULT_CRS) ? "geometry" : "geometry(" + crs + ")";
  }
}
