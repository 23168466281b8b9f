package dev.icebergudf.cli.server;

import dev.icebergudf.cli.store.Contents;

/**
 * What a request is answered from.
 *
 * @param stale whether the store cannot be read now, so that only what is in memory can be served
 */
record Reading(Contents contents, boolean stale) {}
