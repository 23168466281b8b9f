/**
 * Every member of Trino that the inliner reaches by reflection, because it or its class is not
 * public.
 */
@NullMarked
package dev.icebergudf.trino.inliner.internals;

import org.jspecify.annotations.NullMarked;
