package dev.icebergudf.cli.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tokens that a server accepts. Digests are compared, so timing tells nothing of a token. */
public final class BearerTokens {
  private static final String SCHEME = "Bearer ";

  private final Set<HashCode> digests;

  public BearerTokens(Collection<String> tokens) {
    this.digests =
        tokens.stream().map(BearerTokens::digest).collect(Collectors.toUnmodifiableSet());
  }

  boolean accept(@Nullable String authorization) {
    return authorization != null
        && authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
        && digests.contains(digest(authorization.substring(SCHEME.length()).strip()));
  }

  private static HashCode digest(String token) {
    return Hashing.sha256().hashString(token, UTF_8);
  }
}
