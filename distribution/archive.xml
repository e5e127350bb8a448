<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats><format>tar.gz</format></formats>
  <files>
    <file><source>../bin/tallyboard</source><outputDirectory>bin</outputDirectory><fileMode>0755</fileMode></file>
  </files>
  <fileSets>
    <fileSet>
      <directory>../backend/server/target/quarkus-app</directory>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>LICENSE</include>
        <include>docs/**</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
