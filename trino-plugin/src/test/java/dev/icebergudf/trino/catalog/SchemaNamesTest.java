package dev.icebergudf.trino.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.util.List;
import org.junit.jupiter.api.Test;

class SchemaNamesTest {
  @Test
  void aQuoteIsAPlainCharacter() {
    assertThat(SchemaNames.format(List.of("six\"tall", "eu"))).isEqualTo("six\"tall.eu");
    assertThat(SchemaNames.format(List.of("a.b"))).isEqualTo("\"a.b\"");
  }

  @Test
  void eachNamespaceHasOneName() {
    List<String> levels = List.of("a", "", "a.b", "\"", "\"a", "b\"", "\"a\"", "a\"b");
    for (List<String> namespace : Lists.cartesianProduct(levels, levels)) {
      assertThat(SchemaNames.parse(SchemaNames.format(namespace))).contains(namespace);
    }
    assertThat(SchemaNames.parse("\"a\".b")).isEmpty();
    assertThat(SchemaNames.parse("a..b")).isEmpty();
  }
}
