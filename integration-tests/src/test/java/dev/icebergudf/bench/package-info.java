/**
 * The benchmarks that {@code bin/benchmark} runs. A {@link dev.icebergudf.bench.Workload} is a
 * query that can be written with our functions, written out, or with the engine's own functions.
 */
package dev.icebergudf.bench;
