package dev.icebergudf.metadata;

/** A body in one dialect of SQL. */
public final class SqlRepresentation extends JsonBacked implements Representation {
  static final String TYPE = "sql";

  private final String dialect;
  private final String sql;

  SqlRepresentation(JsonCursor json) {
    super(json);
    this.dialect = json.required("dialect").asName();
    this.sql = json.required("sql").asString();
  }

  @Override
  public String type() {
    return TYPE;
  }

  public String dialect() {
    return dialect;
  }

  public String sql() {
    return sql;
  }

  /** Leaves out the body, which may be that of a secure function. */
  @Override
  public String toString() {
    return "sql(" + dialect + ")";
  }
}
