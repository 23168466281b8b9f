package dev.icebergudf.server.http;

import java.io.IOException;

/** A request needs the store, which cannot be read. The cause is already in the log. */
final class StoreUnavailableException extends IOException {}
