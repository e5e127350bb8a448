<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tallyboard</groupId>
    <artifactId>tallyboard</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>tallyboard-distribution</artifactId>
  <packaging>pom</packaging>
  <description>The archive that users install: target/tallyboard-VERSION.tar.gz</description>

  <dependencies>
    <!-- Only so that the server is built first. -->
    <dependency><groupId>io.tallyboard</groupId><artifactId>tallyboard-server</artifactId><version>${project.version}</version><type>pom</type></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.7.1</version>
        <configuration>
          <descriptors><descriptor>archive.xml</descriptor></descriptors>
          <finalName>tallyboard-${project.version}</finalName>
          <outputDirectory>${project.basedir}/../target</outputDirectory>
          <appendAssemblyId>false</appendAssemblyId>
          <attach>false</attach>
          <tarLongFileMode>posix</tarLongFileMode>
        </configuration>
        <executions>
          <execution><phase>package</phase><goals><goal>single</goal></goals></execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
