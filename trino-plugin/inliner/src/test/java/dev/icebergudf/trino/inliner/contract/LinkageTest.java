package dev.icebergudf.trino.inliner.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import org.junit.jupiter.api.Test;

class LinkageTest {
  private static final ClassDesc SESSION = ClassDesc.of("io.trino.Session");

  @Test
  void namesEachMemberThatTrinoLacks() {
    byte[] user =
        ClassFile.of()
            .build(
                ClassDesc.of("User"),
                type -> {
                  type.constantPool()
                      .methodRefEntry(
                          SESSION, "getUser", MethodTypeDesc.of(ConstantDescs.CD_String));
                  type.constantPool()
                      .methodRefEntry(SESSION, "hashCode", MethodTypeDesc.of(ConstantDescs.CD_int));
                  type.constantPool()
                      .methodRefEntry(
                          SESSION, "getSource", MethodTypeDesc.of(ConstantDescs.CD_int));
                  type.constantPool().methodRefEntry(SESSION, "<init>", ConstantDescs.MTD_void);
                  type.constantPool()
                      .fieldRefEntry(ClassDesc.of("io.trino.Gone"), "VALUE", ConstantDescs.CD_int);
                });

    assertThat(Linkage.missing(user, getClass().getClassLoader()))
        .containsExactly(
            "io.trino.Session.getSource", "io.trino.Session.<init>", "io.trino.Gone.VALUE");
  }
}
