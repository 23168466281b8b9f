package dev.icebergudf.catalog;

import java.util.List;
import java.util.stream.Stream;

/**
 * Reads functions by their exact names. Implementations are safe for concurrent use, and fail with
 * a {@link FunctionCatalogException}.
 */
public interface FunctionCatalog extends AutoCloseable {
  /** Whether the catalog serves functions at all. */
  boolean supportsFunctions();

  /**
   * The functions directly in a namespace. Pages are fetched, and failures thrown, as the stream is
   * read. The stream needs no closing.
   *
   * @throws NoSuchNamespaceException if the namespace does not exist
   * @throws FunctionsNotSupportedException if the catalog does not list functions
   */
  Stream<FunctionIdentifier> listFunctions(List<String> namespace);

  /**
   * Loads a function with all of its overloads.
   *
   * @throws NoSuchFunctionException if the function does not exist
   * @throws NoSuchNamespaceException if its namespace does not exist
   * @throws InvalidFunctionException if its metadata breaks the spec or a limit
   * @throws FunctionsNotSupportedException if the catalog does not serve functions
   */
  LoadedFunction loadFunction(FunctionIdentifier identifier);

  /**
   * The namespaces one level below a parent, each with all of its levels; the empty parent is the
   * top. A catalog that cannot list namespaces has none. The stream is lazy.
   *
   * @throws NoSuchNamespaceException if the parent does not exist
   */
  Stream<List<String>> listNamespaces(List<String> parent);

  /**
   * This catalog as one user sees it. The view is cheap to make and needs no closing: it shares
   * this catalog's connections, and ends with it.
   */
  FunctionCatalog forUser(CatalogUser user);

  @Override
  void close();
}
