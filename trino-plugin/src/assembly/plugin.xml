<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>plugin</id>
  <baseDirectory>iceberg-udf</baseDirectory>
  <files>
    <file>
      <source>../LICENSE</source>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>src/licenses</directory>
      <outputDirectory>licenses</outputDirectory>
    </fileSet>
    <!-- For another Trino, bin/trino-zip puts that server's own parser here. -->
    <fileSet>
      <directory>${project.build.directory}/parser</directory>
      <outputDirectory/>
      <fileMode>0644</fileMode>
    </fileSet>
  </fileSets>
  <dependencySets>
    <!-- Only what the client and the parser use. Each of these has its line in licenses/README.md. -->
    <dependencySet>
      <includes>
        <include>com.fasterxml.jackson.core:*</include>
        <include>com.github.ben-manes.caffeine:*</include>
        <include>com.google.guava:failureaccess</include>
        <include>com.google.guava:guava</include>
        <include>dev.icebergudf:trino-plugin</include>
        <include>dev.icebergudf:udf-core</include>
        <include>io.airlift:units</include>
        <include>io.trino:*</include>
        <include>net.bytebuddy:byte-buddy-agent</include>
        <include>org.antlr:*</include>
        <include>org.apache.httpcomponents.client5:*</include>
        <include>org.apache.httpcomponents.core5:*</include>
        <include>org.apache.iceberg:*</include>
        <include>org.slf4j:*</include>
      </includes>
    </dependencySet>
    <!-- Its name has no version, so that a -javaagent line outlasts an upgrade. -->
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>dev.icebergudf:trino-inliner</include>
      </includes>
      <outputFileNameMapping>trino-inliner.jar</outputFileNameMapping>
    </dependencySet>
  </dependencySets>
</assembly>
