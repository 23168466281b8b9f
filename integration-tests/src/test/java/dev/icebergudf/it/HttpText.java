package dev.icebergudf.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Base64;
import java.util.regex.Pattern;

/**
 * An answer over HTTP, as a test searches it for a secret.
 *
 * @param text its headers and its body, followed by what each Base64 string in it decodes to
 */
public record HttpText(int status, String text) {
  /** A constant is in the JSON of Trino's plans as a block of bytes. */
  private static final Pattern BASE64 =
      Pattern.compile("\"((?:[A-Za-z0-9+/]{4})*+(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?)\"");

  public static HttpText get(URI uri, String header, String value)
      throws IOException, InterruptedException {
    // The upgrade to HTTP/2 without TLS now and then hangs between this client and Trino.
    try (HttpClient http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
      HttpResponse<String> response =
          http.send(
              HttpRequest.newBuilder(uri).header(header, value).build(), BodyHandlers.ofString());
      return new HttpText(response.statusCode(), response.headers() + decoded(response.body()));
    }
  }

  private static String decoded(String json) {
    return BASE64
        .matcher(json)
        .results()
        .map(match -> new String(Base64.getDecoder().decode(match.group(1)), ISO_8859_1))
        .collect(joining("\n", json, ""));
  }
}
