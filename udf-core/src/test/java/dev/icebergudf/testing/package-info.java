/**
 * The test kit of every module: {@link dev.icebergudf.testing.FunctionDraft} writes a function, and
 * {@link dev.icebergudf.testing.CatalogServer} serves it. Other modules get this package as
 * udf-core's test jar.
 *
 * <p>Spark's tests run it beside the shaded jar, where udf-core's libraries have other names. So it
 * uses only udf-core, JUnit, and the Jackson that every engine has.
 */
package dev.icebergudf.testing;
