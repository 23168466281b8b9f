package dev.icebergudf.server.store.s3;

import com.google.common.base.Joiner;
import java.io.IOException;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;

/** S3 could not be reached, or refused a request. */
public final class BucketException extends IOException {
  BucketException(String message) {
    super(message);
  }

  BucketException(String failedAction, SdkException cause) {
    super(failedAction + ": " + reason(cause), cause);
  }

  private static String reason(SdkException failure) {
    if (failure instanceof AwsServiceException refusal && refusal.awsErrorDetails() != null) {
      AwsErrorDetails details = refusal.awsErrorDetails();
      return Joiner.on(' ')
          .skipNulls()
          .join("HTTP", refusal.statusCode(), details.errorCode(), details.errorMessage());
    }
    return String.valueOf(failure.rawMessage());
  }
}
