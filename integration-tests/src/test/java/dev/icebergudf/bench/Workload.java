package dev.icebergudf.bench;

import java.util.List;
import java.util.function.Function;

/**
 * A query to compare with itself in the other forms.
 *
 * @param id its name on the command line
 * @param functions those that it calls
 * @param setup the statements to run once before a form
 */
record Workload(
    String id,
    String title,
    List<BenchFunction> functions,
    Function<Form, List<String>> setup,
    Function<Form, String> query) {
  Workload(String id, String title, List<BenchFunction> functions, Function<Form, String> query) {
    this(id, title, functions, form -> List.of(), query);
  }
}
