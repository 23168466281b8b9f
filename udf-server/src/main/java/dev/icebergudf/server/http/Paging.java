package dev.icebergudf.server.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.primitives.Longs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.iceberg.exceptions.BadRequestException;
import org.eclipse.jetty.util.Fields;

/** The part of a listing that a request asks for. */
record Paging(String after, long maxEntries, int maxBytes) {
  /** A page ends with the entry that takes it to this size, far below what a client accepts. */
  private static final int PAGE_BYTES = 1024 * 1024;

  private static final Pattern TOKEN = Pattern.compile("|(ns|fn)-[a-z0-9_-]+");
  private static final JsonFactory JSON = new JsonFactory();

  static Paging of(Fields query) {
    String size = query.getValue("pageSize");
    Long limit = size == null ? Long.valueOf(Long.MAX_VALUE) : Longs.tryParse(size);
    if (limit == null || limit < 1) {
      throw new BadRequestException("pageSize must be a whole number of at least 1: %s", size);
    }
    String token = query.getValue("pageToken");
    if (token == null) {
      // The spec gives the whole listing to a client that does not ask for pages.
      return new Paging("", Long.MAX_VALUE, Integer.MAX_VALUE);
    }
    if (!TOKEN.matcher(token).matches()) {
      throw new BadRequestException("pageToken is not one that this server gave: %s", token);
    }
    return new Paging(token, limit, PAGE_BYTES);
  }

  /**
   * The page of a listing. Its token is a position and not a count, so changes between two pages
   * neither repeat nor hide an entry that was there throughout.
   */
  <T> Reply reply(
      String field, ImmutableSortedMap<String, T> listing, Function<T, List<String>> levels)
      throws IOException {
    ImmutableSortedMap<String, T> rest = listing.tailMap(after, false);
    List<T> entries = rest.values().asList();
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    try (JsonGenerator json = JSON.createGenerator(body)) {
      json.writeStartObject();
      json.writeArrayFieldStart(field);
      int count = 0;
      while (count < Math.min(maxEntries, entries.size())
          && body.size() + json.getOutputBuffered() < maxBytes) {
        String[] name = levels.apply(entries.get(count++)).toArray(String[]::new);
        json.writeArray(name, 0, name.length);
      }
      json.writeEndArray();
      json.writeStringField(
          "next-page-token", count < rest.size() ? rest.keySet().asList().get(count - 1) : null);
      json.writeEndObject();
    }
    return Reply.ok(Reply.JSON, body.toByteArray());
  }
}
