<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <files>
    <file>
      <source>src/archive/pinot-conform</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>src/archive/launch.sh</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <!-- Beside lib/, where its manifest looks for the libraries. -->
    <file>
      <source>${project.build.directory}/${project.build.finalName}.jar</source>
    </file>
    <file>
      <source>../LICENSE</source>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>../examples</directory>
      <outputDirectory>examples</outputDirectory>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
    </dependencySet>
  </dependencySets>
</assembly>
