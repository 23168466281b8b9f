package dev.icebergudf.cli.server;

import com.google.common.primitives.Longs;
import java.util.regex.Pattern;
import org.eclipse.jetty.util.Fields;

/** The part of a listing that a request asks for. */
record Paging(String after, int limit) {
  private static final int MAX_PAGE_SIZE = 1000;
  private static final Pattern TOKEN = Pattern.compile("|(ns|fn)-[a-z0-9_-]+");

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
}
