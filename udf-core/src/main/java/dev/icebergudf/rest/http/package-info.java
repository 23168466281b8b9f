/** Sends requests under a deadline, with retries, and keeps secrets out of its messages. */
@NullMarked
package dev.icebergudf.rest.http;

import org.jspecify.annotations.NullMarked;
