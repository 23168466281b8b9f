package dev.icebergudf.bench;

import java.util.List;
import java.util.function.Function;

/**
 * A query to compare with itself written out.
 *
 * @param id its name on the command line
 * @param functions those that it calls
 */
record Workload(
    String id, String title, List<BenchFunction> functions, Function<Form, String> query) {}
