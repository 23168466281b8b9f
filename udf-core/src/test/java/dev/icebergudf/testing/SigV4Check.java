package dev.icebergudf.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.net.PercentEscaper;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Checks the AWS Signature Version 4 of a GET, with no help from the SDK that made it. */
public record SigV4Check(String keyId, String secret, String region, String service) {
  private static final Pattern AUTHORIZATION =
      Pattern.compile("AWS4-HMAC-SHA256 Credential=(\\S+), SignedHeaders=(\\S+), Signature=(\\w+)");
  private static final PercentEscaper PATH = new PercentEscaper("-_.~/", false);
  private static final PercentEscaper QUERY = new PercentEscaper("-_.~", false);

  /** Answers 403 to a request that is not signed with this key, and passes on the others. */
  public CatalogServer.Handler guarding(CatalogServer.Handler next) {
    return exchange -> {
      if (isSigned(exchange)) {
        next.handle(exchange);
      } else {
        exchange.error(403, "InvalidSignatureException", "The signature does not match");
      }
    };
  }

  private boolean isSigned(Exchange request) {
    Matcher header = AUTHORIZATION.matcher(String.valueOf(request.header("Authorization")));
    if (!header.matches()) {
      return false;
    }
    String time = request.header("X-Amz-Date");
    List<String> scope = List.of(time.substring(0, 8), region, service, "aws4_request");
    byte[] key = ("AWS4" + secret).getBytes(UTF_8);
    for (String part : scope) {
      key = hmac(key, part).asBytes();
    }
    String signed =
        String.join(
            "\n",
            "AWS4-HMAC-SHA256",
            time,
            String.join("/", scope),
            sha256(canonical(request, header.group(2))));
    return header.group(1).equals(keyId + "/" + String.join("/", scope))
        && header.group(3).equals(hmac(key, signed).toString());
  }

  private static String canonical(Exchange request, String signedHeaders) {
    String query =
        new TreeMap<>(request.query())
            .entrySet().stream()
                .map(each -> QUERY.escape(each.getKey()) + "=" + QUERY.escape(each.getValue()))
                .collect(joining("&"));
    String headers =
        Stream.of(signedHeaders.split(";"))
            .map(name -> name + ":" + request.header(name) + "\n")
            .collect(joining());
    return String.join(
        "\n",
        request.method(),
        PATH.escape(request.path()),
        query,
        headers,
        signedHeaders,
        sha256(""));
  }

  /** By the JDK, since Spark 3.5's tests run with a Guava that has no HMAC. */
  private static HashCode hmac(byte[] key, String text) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(key, mac.getAlgorithm()));
      return HashCode.fromBytes(mac.doFinal(text.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String sha256(String text) {
    return Hashing.sha256().hashString(text, UTF_8).toString();
  }
}
