package dev.icebergudf.trinozip;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class CompileErrorsTest {
  @Test
  void namesEachDifferenceOnce() {
    String output =
        """
        [ERROR] COMPILATION ERROR :
        [ERROR] /my src/Shim.java:[12,22] error: cannot find symbol
          symbol:   class Between
          location: package io.trino.sql.ir
        [ERROR] /my src/Shim.java:[60,27] error: cannot find symbol
          symbol:   class Between
          location: class Shim
        [ERROR] /my src/Shim.java:[61,46] error: package Between does not exist
        [ERROR] /my src/Shim.java:[70,5] error: cannot find symbol
          symbol:   method getUser()
          location: variable session of type Session
        [ERROR] /my src/Caller.java:[8,5] error: cannot find symbol
          symbol:   method getUser()
          location: class Session
        [ERROR] /my src/Caller.java:[9,5] error: constructor Symbol in class Symbol cannot be applied to given types;
          required: Type,String
          found:    String
        [INFO] BUILD FAILURE
        [ERROR] /my src/Shim.java:[12,22] error: cannot find symbol
        """;

    CompileErrors errors = CompileErrors.parse(output.lines().toList());
    assertThat(errors.files())
        .containsExactly(Path.of("/my src/Shim.java"), Path.of("/my src/Caller.java"));
    assertThat(errors.describe().lines())
        .containsExactly(
            "package io.trino.sql.ir has no class Between (Shim.java:12)",
            "Session has no method getUser() (Shim.java:70, Caller.java:8)",
            "constructor Symbol in class Symbol cannot be applied to given types: it takes Type,String (Caller.java:9)");
  }

  @Test
  void anotherFailureIsNoDifference() {
    List<String> output = List.of("[INFO] BUILD FAILURE", "[ERROR] Could not resolve dependencies");
    assertThat(CompileErrors.parse(output).isEmpty()).isTrue();
  }
}
