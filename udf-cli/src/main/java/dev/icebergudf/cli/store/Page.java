package dev.icebergudf.cli.store;

import java.util.List;
import java.util.Optional;

/**
 * Part of a listing.
 *
 * @param next where the listing goes on, if it does. It is a position and not a count, so changes
 *     between two pages neither repeat nor hide an entry that was there throughout.
 */
public record Page<T>(List<T> items, Optional<String> next) {}
