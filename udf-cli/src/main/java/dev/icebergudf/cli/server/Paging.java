package dev.icebergudf.cli.server;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.primitives.Longs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.regex.Pattern;
import org.eclipse.jetty.util.Fields;

/** The part of a listing that a request asks for. */
record Paging(String after, int limit) {
  private static final int MAX_PAGE_SIZE = 1000;
  private static final Pattern TOKEN = Pattern.compile("|(ns|fn)-[a-z0-9_-]+");
  private static final JsonFactory JSON = new JsonFactory();

  /** Writes the levels of one entry's name. */
  interface LevelsWriter<T> {
    void write(JsonGenerator json, T entry) throws IOException;
  }

  static Paging of(Fields query) {
    String size = query.getValue("pageSize");
    Long limit = size == null ? Long.valueOf(MAX_PAGE_SIZE) : Longs.tryParse(size);
    if (limit == null || limit < 1) {
      throw new BadRequestException("pageSize must be a whole number of at least 1: " + size);
    }
    String token = query.getValue("pageToken");
    if (token == null) {
      // The spec gives the whole listing to a client that does not ask for pages.
      return new Paging("", Integer.MAX_VALUE);
    }
    if (!TOKEN.matcher(token).matches()) {
      throw new BadRequestException("pageToken is not one that this server gave: " + token);
    }
    return new Paging(token, (int) Math.min(limit, MAX_PAGE_SIZE));
  }

  /**
   * The page of a listing. Its token is a position and not a count, so changes between two pages
   * neither repeat nor hide an entry that was there throughout.
   */
  <T> Reply reply(String field, ImmutableSortedMap<String, T> listing, LevelsWriter<T> levels)
      throws IOException {
    ImmutableSortedMap<String, T> rest = listing.tailMap(after, false);
    int size = Math.min(limit, rest.size());
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    try (JsonGenerator json = JSON.createGenerator(body)) {
      json.writeStartObject();
      json.writeStringField(
          "next-page-token", size < rest.size() ? rest.keySet().asList().get(size - 1) : null);
      json.writeArrayFieldStart(field);
      for (T entry : rest.values().asList().subList(0, size)) {
        json.writeStartArray();
        levels.write(json, entry);
        json.writeEndArray();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    return Reply.ok(Reply.JSON, body.toByteArray());
  }
}
