package dev.icebergudf.server.store.s3;

import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_NOT_MODIFIED;
import static java.net.HttpURLConnection.HTTP_PRECON_FAILED;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Joiner;
import com.google.common.io.ByteSource;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.icebergudf.server.store.StoreUnavailableException;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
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
final class Bucket implements AutoCloseable {
  private static final Duration SOCKET_TIMEOUT = Duration.ofSeconds(10);

  /** The longest that asking whether an object has changed may take, with its retries. */
  private static final Duration RECHECK_TIMEOUT = Duration.ofSeconds(5);

  private static final int MAX_CONFLICTS = 10;
  private static final int MAX_PROBE_RACES = 100;
  private static final String PROBE = ".conditional-write-check";

  /** An object's content, and the tag that a later request can be made to depend on. */
  record StoredObject(ByteSource bytes, String etag) {}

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
  static Bucket connect(S3Prefix prefix) throws IOException {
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
      throw failure("Cannot set up the AWS SDK for " + prefix, e);
    }
  }

  S3Prefix prefix() {
    return prefix;
  }

  Optional<StoredObject> get(String key) throws IOException {
    return getIfChanged(key, Optional.empty());
  }

  /**
   * Reads an object, unless it is missing. If it still has the given ETag, its bytes are not sent.
   */
  Optional<StoredObject> getIfChanged(String key, Optional<String> etag) throws IOException {
    GetObjectRequest.Builder request =
        GetObjectRequest.builder().bucket(prefix.bucket()).key(prefix.path() + key);
    etag.ifPresent(
        known ->
            request
                .ifNoneMatch(known)
                .overrideConfiguration(call -> call.apiCallTimeout(RECHECK_TIMEOUT)));
    try {
      ResponseBytes<GetObjectResponse> object = s3.getObjectAsBytes(request.build());
      ByteSource bytes = ByteSource.wrap(object.asByteArrayUnsafe());
      return Optional.of(new StoredObject(bytes, etag(object.response().eTag())));
    } catch (NoSuchKeyException e) {
      return Optional.empty();
    } catch (SdkException e) {
      if (hasStatus(e, HTTP_NOT_MODIFIED)) {
        return etag.map(known -> new StoredObject(ByteSource.empty(), known));
      }
      throw failure("Cannot read " + prefix.uri(key), e);
    }
  }

  /** Whether there is no object, but for hidden ones and the marker that some tools make. */
  boolean isEmpty() throws IOException {
    try {
      return s3
          .listObjectsV2Paginator(list -> list.bucket(prefix.bucket()).prefix(prefix.path()))
          .contents()
          .stream()
          .map(object -> object.key().substring(prefix.path().length()))
          .allMatch(key -> key.isEmpty() || key.startsWith("."));
    } catch (SdkException e) {
      throw failure("Cannot list " + prefix, e);
    }
  }

  /** Writes an object and gives its ETag, unless the key is taken. */
  Optional<String> create(String key, byte[] bytes) throws IOException {
    return put(key, bytes, request -> request.ifNoneMatch("*"));
  }

  /** Writes an object whose key is never used for other bytes, unless it is there and whole. */
  void ensure(String key, byte[] bytes) throws IOException {
    Optional<StoredObject> found = create(key, bytes).isEmpty() ? get(key) : Optional.empty();
    if (found.isPresent() && !found.get().bytes().contentEquals(ByteSource.wrap(bytes))) {
      // If this is refused, another writer has just put the same bytes there.
      replace(key, bytes, found.get().etag());
    }
  }

  /** Replaces an object, if it still has the given ETag. */
  boolean replace(String key, byte[] bytes, String etag) throws IOException {
    return replace(key, bytes, etag, unquotesEtags);
  }

  private boolean replace(String key, byte[] bytes, String etag, boolean unquoted)
      throws IOException {
    String condition = unquoted ? CharMatcher.is('"').trimFrom(etag) : etag;
    return put(key, bytes, request -> request.ifMatch(condition)).isPresent();
  }

  /**
   * Fails if the server carries out a write whose condition is false, or refuses one whose
   * condition is true, as some do. Call it before {@link #replace}, which it adapts to the server.
   */
  void checkConditionalWrites() throws IOException {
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

  private boolean matchesOnlyUnquotedEtags(byte[] probe) throws IOException {
    Optional<String> refused = Optional.empty();
    for (int race = 0; race < MAX_PROBE_RACES; race++) {
      // With KMS, each write gives a new ETag, so another writer's probe may have spoiled ours.
      Optional<String> etag = get(PROBE).map(StoredObject::etag);
      if (etag.isEmpty() || etag.equals(refused)) {
        break;
      }
      if (replace(PROBE, probe, etag.get(), /* unquoted= */ false)) {
        return false;
      }
      if (replace(PROBE, probe, etag.get(), /* unquoted= */ true)) {
        return true;
      }
      refused = etag;
    }
    throw unfit(
        "refuses If-Match with an object's own ETag, in quotes or not, so no change can be made: use one that has conditional writes");
  }

  private Optional<String> put(
      String key, byte[] bytes, UnaryOperator<PutObjectRequest.Builder> condition)
      throws IOException {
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
          throw failure("Cannot write " + prefix.uri(key), e);
        }
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50L * conflicts));
      }
    }
  }

  private String etag(@Nullable String header) throws IOException {
    if (header == null) {
      throw unfit("answers with no ETag, as S3 never does");
    }
    return header;
  }

  private IOException ignores(String header) {
    return unfit(
        "ignores "
            + header
            + ", so writers could undo each other: use one that has conditional writes");
  }

  private IOException unfit(String fault) {
    return new StoreUnavailableException("The server of " + prefix + " " + fault, null);
  }

  private static IOException failure(String action, SdkException cause) {
    String reason = cause.rawMessage();
    if (cause instanceof AwsServiceException refusal && refusal.awsErrorDetails() != null) {
      AwsErrorDetails details = refusal.awsErrorDetails();
      reason =
          Joiner.on(' ')
              .skipNulls()
              .join("HTTP", refusal.statusCode(), details.errorCode(), details.errorMessage());
    }
    return new StoreUnavailableException(action + ": " + reason, cause);
  }

  private static boolean hasStatus(SdkException failure, int status) {
    return failure instanceof SdkServiceException refusal && refusal.statusCode() == status;
  }

  @Override
  public void close() {
    s3.close();
  }
}
