package dev.icebergudf.cli.source.reader;

import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.types.Type;
import java.util.Optional;

/**
 * A parameter or a column, as a source declares it.
 *
 * @param item where it stands
 */
record Declaration(
    String name,
    Type type,
    Optional<String> doc,
    Optional<SourceSql> defaultValue,
    YamlValue item) {}
