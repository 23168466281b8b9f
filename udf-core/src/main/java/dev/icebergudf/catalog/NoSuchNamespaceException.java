package dev.icebergudf.catalog;

import java.util.List;

/** The catalog has no namespace of this name. */
public final class NoSuchNamespaceException extends FunctionCatalogException {
  public NoSuchNamespaceException(List<String> namespace) {
    super(
        namespace.isEmpty()
            ? "No namespace was given, and every function is in one"
            : "Namespace " + DottedNames.format(namespace) + " does not exist");
  }
}
