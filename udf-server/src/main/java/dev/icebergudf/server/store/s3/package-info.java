/** A store in S3, whose writers swap one root object. No other package uses the AWS SDK. */
@NullMarked
package dev.icebergudf.server.store.s3;

import org.jspecify.annotations.NullMarked;
