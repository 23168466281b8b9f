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
  </fileSets>
  <dependencySets>
    <dependencySet>
      <excludes>
        <exclude>dev.icebergudf:trino-inliner</exclude>
      </excludes>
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
