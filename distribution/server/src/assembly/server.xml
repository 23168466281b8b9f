<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>server</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <files>
    <file>
      <source>src/bin/iceberg-udf-server</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../../LICENSE</source>
    </file>
    <file>
      <source>src/assembly/licenses.md</source>
      <outputDirectory>licenses</outputDirectory>
      <destName>README.md</destName>
    </file>
    <file>
      <source>../../spark-extension/src/main/resources/META-INF/licenses/MPL-2.0.txt</source>
      <outputDirectory>licenses</outputDirectory>
    </file>
  </files>

  <dependencySets>
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <outputDirectory>lib</outputDirectory>
    </dependencySet>
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <outputDirectory>licenses/${artifact.artifactId}</outputDirectory>
      <unpack>true</unpack>
      <unpackOptions>
        <includes>
          <include>LICENSE*</include>
          <include>NOTICE*</include>
          <include>about.html</include>
          <include>META-INF/*LICENSE*</include>
          <include>META-INF/NOTICE*</include>
        </includes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
