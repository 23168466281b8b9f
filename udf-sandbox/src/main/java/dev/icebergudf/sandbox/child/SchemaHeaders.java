package dev.icebergudf.sandbox.child;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;
import jakarta.ws.rs.core.Feature;
import jakarta.ws.rs.core.FeatureContext;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;

/**
 * Lets a Trino session use a schema whose name is not ASCII. Trino's protocol passes the name back
 * and forth in HTTP headers as it is, which they cannot carry, so this encodes it at the server. It
 * can go when the protocol encodes the schema, as it does a session's properties.
 */
public final class SchemaHeaders implements Feature {
  @Override
  public boolean configure(FeatureContext server) {
    server.register(new Coding());
    return true;
  }

  private static final class Coding implements ContainerRequestFilter, ContainerResponseFilter {
    @Override
    public void filter(ContainerRequestContext request) {
      request
          .getHeaders()
          .getOrDefault("X-Trino-Schema", new ArrayList<>())
          .replaceAll(name -> URLDecoder.decode(name, UTF_8));
    }

    @Override
    public void filter(ContainerRequestContext request, ContainerResponseContext response) {
      response
          .getHeaders()
          .getOrDefault("X-Trino-Set-Schema", new ArrayList<>())
          .replaceAll(name -> URLEncoder.encode(name.toString(), UTF_8));
    }
  }
}
