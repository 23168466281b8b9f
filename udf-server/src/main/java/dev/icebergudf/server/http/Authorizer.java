package dev.icebergudf.server.http;

import org.jspecify.annotations.Nullable;

/** Decides what a request may read. */
public interface Authorizer {
  /** Answers everyone, and gives no one a secure function. */
  Authorizer ANONYMOUS = authorization -> Access.ORDINARY;

  /** What a client may read. */
  enum Access {
    NONE,
    /** Every listing, and every function that is not secure. */
    ORDINARY,
    /** Secure functions too. */
    SECURE
  }

  /** Takes the request's {@code Authorization} header, if it has one. */
  Access authorize(@Nullable String authorization);
}
