package dev.icebergudf.trino.inliner.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class ContractProxyTest {
  /** Stands for the contract. */
  public interface Greeter {
    String greet(String name);
  }

  /** Loaded a second time, with a copy of the contract of its own. */
  public static final class Polite implements Greeter {
    @Override
    public String greet(String name) {
      return "Hello, " + Objects.requireNonNull(name, "no name");
    }
  }

  private final ContractProxy<Greeter> mirror = new ContractProxy<>(Greeter.class);

  @Test
  void callsAndFailuresCrossClassLoaders() throws Exception {
    URL classes = Polite.class.getProtectionDomain().getCodeSource().getLocation();
    try (URLClassLoader other = new URLClassLoader(new URL[] {classes}, null)) {
      Object stranger = other.loadClass(Polite.class.getName()).getConstructor().newInstance();

      assertThat(stranger).isNotInstanceOf(Greeter.class);
      assertThat(mirror.reflect(stranger).greet("you")).isEqualTo("Hello, you");
      assertThatThrownBy(() -> mirror.reflect(stranger).greet(null))
          .isInstanceOf(NullPointerException.class)
          .hasMessage("no name");
    }
  }

  @Test
  void anotherObjectIsNotReflected() {
    assertThat(mirror.reflect("text")).isNull();
  }

  @Test
  void aCopyThatDiffersIsRefusedByItsMethods() {
    assertThatThrownBy(() -> mirror.check(Runnable.class))
        .hasMessageContainingAll("disagree", "greet(", "run()");
  }
}
