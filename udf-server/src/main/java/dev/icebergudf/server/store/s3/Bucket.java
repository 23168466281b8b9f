package dev.icebergudf.server.store.s3;

import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_NOT_MODIFIED;
import static java.net.HttpURLConnection.HTTP_PRECON_FAILED;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.io.ByteSource;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseBytes;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.exception.SdkServiceException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.endpoints.S3EndpointProvider;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.utils.Md5Utils;

/** The objects below one prefix. Keys are relative to it, and every write has a condition. */
public final class Bucket implements AutoCloseable {
  private static final Duration SOCKET_TIMEOUT = Duration.ofSeconds(10);

  /** The longest that asking whether an object has changed may take, with its retries. */
  private static final Duration RECHECK_TIMEOUT = Duration.ofSeconds(5);

  private static final int MAX_CONFLICTS = 10;
  private static final int MAX_PROBE_RACES = 100;
  private static final String PROBE = ".conditional-write-check";

  /** What a read finds. */
  public sealed interface Answer {}

  /** An object's content, and the tag that a later request can be made to depend on. */
  public record Found(ByteSource bytes, String etag) implements Answer {}

  /** Why a read gave no content. */
  public enum Nothing implements Answer {
    MISSING,
    UNCHANGED
  }

  private final S3Client s3;
  private final S3Prefix prefix;

  /**
   * Whether If-Match has its ETag without the quotes. Ceph and DigitalOcean Spaces are reported to
   * match it only so. This can go once they follow HTTP.
   */
  private volatile boolean unquotesEtags;

  private Bucket(S3Client s3, S3Prefix prefix) {
    this.s3 = s3;
    this.prefix = prefix;
  }

  /** The SDK finds the credentials, the region and the endpoint in its usual places. */
  public static Bucket connect(S3Prefix prefix) throws BucketException {
    ProxyAwareHttpService.install();
    S3EndpointProvider endpoints = S3EndpointProvider.defaultProvider();
    try {
      return new Bucket(
          S3Client.builder()
              .httpClientBuilder(
                  new ProxyAwareHttpService()
                      .createHttpClientBuilder()
                      .socketTimeout(SOCKET_TIMEOUT))
              // The two ends of a copy have one configured region, and may be in different ones.
              .crossRegionAccessEnabled(true)
              // By default the SDK sends a body as aws-chunked with a CRC32 trailer, which R2, Ceph
              // and GCS are reported to refuse. Content-MD5 guards the body instead.
              .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
              .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false))
              // Other servers than Amazon's seldom have a host name for each bucket, and the SDK
              // has no outside setting that puts the bucket in the path.
              .endpointProvider(
                  request ->
                      endpoints.resolveEndpoint(
                          request.endpoint() == null
                              ? request
                              : request.toBuilder().forcePathStyle(true).build()))
              .build(),
          prefix);
    } catch (SdkException e) {
      throw new BucketException("Cannot set up the AWS SDK for " + prefix, e);
    }
  }

  public S3Prefix prefix() {
    return prefix;
  }

  public Optional<byte[]> get(String key) throws IOException {
    return getIfChanged(key, Optional.empty()) instanceof Found found
        ? Optional.of(found.bytes().read())
        : Optional.empty();
  }

  /** Reads an object, unless it still has the given ETag. */
  public Answer getIfChanged(String key, Optional<String> etag) throws BucketException {
    GetObjectRequest.Builder request =
        GetObjectRequest.builder().bucket(prefix.bucket()).key(prefix.path() + key);
    etag.ifPresent(
        known ->
            request
                .ifNoneMatch(known)
                .overrideConfiguration(call -> call.apiCallTimeout(RECHECK_TIMEOUT)));
    try {
      ResponseBytes<GetObjectResponse> object = s3.getObjectAsBytes(request.build());
      return new Found(ByteSource.wrap(object.asByteArrayUnsafe()), etag(object.response().eTag()));
    } catch (NoSuchKeyException e) {
      return Nothing.MISSING;
    } catch (SdkException e) {
      if (hasStatus(e, HTTP_NOT_MODIFIED)) {
        return Nothing.UNCHANGED;
      }
      throw new BucketException("Cannot read " + prefix.uri(key), e);
    }
  }

  /** Whether there is no object, but for hidden ones and the marker that some tools make. */
  public boolean isEmpty() throws BucketException {
    try {
      return s3
          .listObjectsV2Paginator(list -> list.bucket(prefix.bucket()).prefix(prefix.path()))
          .contents()
          .stream()
          .map(object -> object.key().substring(prefix.path().length()))
          .allMatch(key -> key.isEmpty() || key.startsWith("."));
    } catch (SdkException e) {
      throw new BucketException("Cannot list " + prefix, e);
    }
  }

  /** Writes an object and gives its ETag, unless the key is taken. */
  public Optional<String> create(String key, byte[] bytes) throws BucketException {
    return put(key, bytes, request -> request.ifNoneMatch("*"));
  }

  /** Writes an object whose key is never used for other bytes, unless it is there and whole. */
  public void ensure(String key, byte[] bytes) throws IOException {
    if (create(key, bytes).isEmpty()
        && getIfChanged(key, Optional.empty()) instanceof Found found
        && !found.bytes().contentEquals(ByteSource.wrap(bytes))) {
      // If this is refused, another writer has just put the same bytes there.
      replace(key, bytes, found.etag());
    }
  }

  /** Replaces an object, if it still has the given ETag. */
  public boolean replace(String key, byte[] bytes, String etag) throws BucketException {
    return replace(key, bytes, etag, unquotesEtags);
  }

  private boolean replace(String key, byte[] bytes, String etag, boolean unquoted)
      throws BucketException {
    String condition = unquoted ? CharMatcher.is('"').trimFrom(etag) : etag;
    return put(key, bytes, request -> request.ifMatch(condition)).isPresent();
  }

  /**
   * Fails if the server carries out a write whose condition is false, or refuses one whose
   * condition is true, as some do. Call it before {@link #replace}, which it adapts to the server.
   */
  public void checkConditionalWrites() throws BucketException {
    byte[] probe = "{}\n".getBytes(UTF_8);
    boolean isNew = create(PROBE, probe).isPresent();
    if (isNew && create(PROBE, probe).isPresent()) {
      throw ignores("If-None-Match");
    }
    unquotesEtags = matchesOnlyUnquotedEtags(probe);
    if (replace(PROBE, probe, '"' + "0".repeat(32) + '"')) {
      throw ignores("If-Match");
    }
  }

  private boolean matchesOnlyUnquotedEtags(byte[] probe) throws BucketException {
    Optional<String> refused = Optional.empty();
    for (int race = 0; race < MAX_PROBE_RACES; race++) {
      // With KMS, each write gives a new ETag, so another writer's probe may have spoiled ours.
      if (!(getIfChanged(PROBE, Optional.empty()) instanceof Found found)
          || refused.equals(Optional.of(found.etag()))) {
        break;
      }
      if (replace(PROBE, probe, found.etag(), /* unquoted= */ false)) {
        return false;
      }
      if (replace(PROBE, probe, found.etag(), /* unquoted= */ true)) {
        return true;
      }
      refused = Optional.of(found.etag());
    }
    throw new BucketException(
        "The server of %s refuses If-Match with an object's own ETag, in quotes or not, so no change can be made: use one that has conditional writes"
            .formatted(prefix));
  }

  private Optional<String> put(
      String key, byte[] bytes, UnaryOperator<PutObjectRequest.Builder> condition)
      throws BucketException {
    PutObjectRequest request =
        condition
            .apply(PutObjectRequest.builder())
            .bucket(prefix.bucket())
            .key(prefix.path() + key)
            .contentType("application/json")
            .contentMD5(Md5Utils.md5AsBase64(bytes))
            .build();
    for (int conflicts = 1; ; conflicts++) {
      try {
        return Optional.of(etag(s3.putObject(request, RequestBody.fromBytes(bytes)).eTag()));
      } catch (SdkException e) {
        if (hasStatus(e, HTTP_PRECON_FAILED)) {
          return Optional.empty();
        }
        // S3 answers 409 while another conditional write of the key is under way.
        if (!hasStatus(e, HTTP_CONFLICT) || conflicts == MAX_CONFLICTS) {
          throw new BucketException("Cannot write " + prefix.uri(key), e);
        }
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50L * conflicts));
      }
    }
  }

  private String etag(@Nullable String header) throws BucketException {
    if (header == null) {
      throw new BucketException(
          "The server of " + prefix + " answers with no ETag, as S3 never does");
    }
    return header;
  }

  private BucketException ignores(String header) {
    return new BucketException(
        "The server of %s ignores %s, so writers could undo each other: use one that has conditional writes"
            .formatted(prefix, header));
  }

  private static boolean hasStatus(SdkException failure, int status) {
    return failure instanceof SdkServiceException refusal && refusal.statusCode() == status;
  }

  @Override
  public void close() {
    s3.close();
  }
}
