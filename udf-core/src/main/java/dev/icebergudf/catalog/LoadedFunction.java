package dev.icebergudf.catalog;

import dev.icebergudf.metadata.FunctionMetadata;
import java.util.Optional;

/**
 * A function as a catalog gave it.
 *
 * @param identifier its name, in the catalog's letter case
 * @param metadata all of its definitions and versions
 * @param metadataLocation where the metadata file is, if the catalog says
 */
public record LoadedFunction(
    FunctionIdentifier identifier, FunctionMetadata metadata, Optional<String> metadataLocation) {
  /** The name alone, since the metadata may hold a secure body. */
  @Override
  public String toString() {
    return identifier.toString();
  }
}
