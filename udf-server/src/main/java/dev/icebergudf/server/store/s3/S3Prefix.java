package dev.icebergudf.server.store.s3;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import java.net.URI;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A bucket, and the folder within it that holds a store.
 *
 * @param path empty for the top of the bucket, and otherwise ends with a slash
 */
public record S3Prefix(String bucket, String path) {
  private static final Pattern URI = Pattern.compile("(?i)s3://([\\w.-]+)((?:/[^/]+)*+)/*");

  /** Reads {@code s3://bucket/prefix}. As in the AWS command line, nothing in it is decoded. */
  public static S3Prefix parse(String text) {
    Matcher uri = URI.matcher(text);
    // The text is not repeated, since a mistaken one may hold a key and its secret.
    checkArgument(uri.matches(), "A store in S3 is s3://bucket or s3://bucket/prefix");
    String path = uri.group(2) + "/";
    checkArgument(
        !path.contains("/./") && !path.contains("/../"),
        "A prefix in S3 cannot have . or .. in it");
    return new S3Prefix(uri.group(1), path.substring(1));
  }

  /** The URI of an object below this prefix. */
  public String uri(String key) {
    return "s3://" + bucket + "/" + path + key;
  }

  @Override
  public String toString() {
    return CharMatcher.is('/').trimTrailingFrom(uri(""));
  }
}
