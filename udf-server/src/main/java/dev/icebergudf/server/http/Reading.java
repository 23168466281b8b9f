package dev.icebergudf.server.http;

import dev.icebergudf.server.store.Contents;

/**
 * What a request is answered from.
 *
 * @param stale whether the store cannot be read now, so that only what is in memory can be served
 */
record Reading(Contents contents, boolean stale) {}
