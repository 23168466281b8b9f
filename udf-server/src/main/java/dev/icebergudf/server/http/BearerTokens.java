package dev.icebergudf.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The tokens that a server accepts, and which of them read secure functions. Their file is read for
 * each request, so a change applies at once however it was made. Digests are compared, so timing
 * tells nothing of a token.
 */
public final class BearerTokens implements Authorizer {
  private static final Logger LOG = LoggerFactory.getLogger(BearerTokens.class);
  private static final String SCHEME = "Bearer ";
  private static final Pattern COMMENT = Pattern.compile("(^|\\s)#.*", Pattern.DOTALL);
  private static final String SECURE_MARK = "secure";
  private static final Pattern MARKED = Pattern.compile("(.*\\S)\\s+" + SECURE_MARK);

  private record Parsed(String text, Map<HashCode, Access> digests) {}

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
    Parsed first = parse(file, SecretFile.read(file));
    if (first.digests().isEmpty()) {
      throw new IOException(file + (first.text().isBlank() ? " is empty" : " holds no token"));
    }
    return new BearerTokens(file, first);
  }

  @Override
  public Access authorize(@Nullable String authorization) {
    if (authorization == null
        || !authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
      return Access.NONE;
    }
    String token = authorization.substring(SCHEME.length()).strip();
    return current().digests().getOrDefault(digest(token), Access.NONE);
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
        parsed = parse(file, text);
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

  private static Parsed parse(Path file, String text) {
    Map<HashCode, Access> digests = new HashMap<>();
    for (String line : SecretFile.lines(text)) {
      String entry = COMMENT.matcher(line).replaceFirst("").strip();
      Matcher marked = MARKED.matcher(entry);
      if (marked.matches()) {
        digests.put(digest(marked.group(1)), Access.SECURE);
      } else if (entry.equals(SECURE_MARK)) {
        // A script writes this line when the variable that should hold the token is empty.
        LOG.warn("{} has a line with the mark 'secure' and no token, which is passed over", file);
      } else if (!entry.isEmpty()) {
        if (CharMatcher.whitespace().matchesAnyOf(entry)) {
          LOG.warn(
              "{} has a line of several words whose last is not 'secure', so all of it is one token",
              file);
        }
        digests.putIfAbsent(digest(entry), Access.ORDINARY);
      }
    }
    return new Parsed(text, Map.copyOf(digests));
  }

  private static HashCode digest(String token) {
    return Hashing.sha256().hashString(token, UTF_8);
  }
}
