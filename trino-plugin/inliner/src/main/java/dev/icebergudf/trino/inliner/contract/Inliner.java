package dev.icebergudf.trino.inliner.contract;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The inliner, as the connector sees it. */
public interface Inliner {
  /** The connector's name in a catalog's properties. Each ID of its overloads starts with it. */
  String CONNECTOR_NAME = "iceberg_udf";

  /** The release of iceberg-udf that the inliner belongs to, if its jar says. */
  @Nullable String version();

  /**
   * Advises the engine, unless that is done already. If it throws, the engine is as it was.
   *
   * @param callee the connector's copy of {@link Callee}, to be checked against the inliner's
   */
  void install(Class<?> callee);

  /**
   * Has the inliner take the calls of a catalog's functions, by its own name or by that of its
   * tables' catalog.
   *
   * @return what ends that
   */
  Runnable register(String catalog, Optional<String> tableCatalog);
}
