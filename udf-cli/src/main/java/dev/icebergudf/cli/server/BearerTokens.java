package dev.icebergudf.cli.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The tokens that a server accepts. Their file is read for each request, so a change applies at
 * once however it was made. Digests are compared, so timing tells nothing of a token.
 */
public final class BearerTokens {
  private static final Logger LOG = LoggerFactory.getLogger(BearerTokens.class);
  private static final String SCHEME = "Bearer ";
  private static final Pattern COMMENT = Pattern.compile("(^|\\s)#.*", Pattern.DOTALL);

  private record Parsed(String text, Set<HashCode> digests) {}

  private final Path file;

  /** A pipe, such as a shell's {@code <(...)}, can be read only once. */
  private final boolean rereadable;

  private final AtomicBoolean unreadable = new AtomicBoolean();
  private volatile Parsed last;

  private BearerTokens(Path file, Parsed first) {
    this.file = file;
    this.rereadable = Files.isRegularFile(file);
    this.last = first;
  }

  /** Reads a file, which must start out with a token in it. */
  public static BearerTokens read(Path file) throws IOException {
    Parsed first = parse(SecretFile.read(file));
    if (first.digests().isEmpty()) {
      throw new IOException(file + (first.text().isBlank() ? " is empty" : " holds no token"));
    }
    return new BearerTokens(file, first);
  }

  boolean accept(@Nullable String authorization) {
    return authorization != null
        && authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
        && current().digests().contains(digest(authorization.substring(SCHEME.length()).strip()));
  }

  private Parsed current() {
    Parsed parsed = last;
    if (!rereadable) {
      return parsed;
    }
    try {
      String text = SecretFile.read(file);
      unreadable.set(false);
      if (!text.equals(parsed.text())) {
        parsed = parse(text);
        last = parsed;
        if (parsed.digests().isEmpty()) {
          LOG.warn("{} holds no token, so every request is refused", file);
        }
      }
    } catch (IOException e) {
      // An editor may move the file away for a moment, which must not lock out every engine.
      if (!unreadable.getAndSet(true)) {
        LOG.warn("The tokens that were last read stay in force: {}", OutageLog.describe(e));
      }
    }
    return parsed;
  }

  private static Parsed parse(String text) {
    return new Parsed(
        text,
        SecretFile.lines(text).stream()
            .map(line -> COMMENT.matcher(line).replaceFirst("").strip())
            .filter(token -> !token.isEmpty())
            .map(BearerTokens::digest)
            .collect(Collectors.toUnmodifiableSet()));
  }

  private static HashCode digest(String token) {
    return Hashing.sha256().hashString(token, UTF_8);
  }
}
