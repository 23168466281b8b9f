/** The few requests that a store makes of S3. No other package uses the AWS SDK. */
@NullMarked
package dev.icebergudf.server.store.s3;

import org.jspecify.annotations.NullMarked;
