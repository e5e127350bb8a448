<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tallyboard</groupId>
    <artifactId>tallyboard</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>tallyboard-files</artifactId>
  <description>Reads order files into events</description>

  <dependencies>
    <dependency><groupId>io.tallyboard</groupId><artifactId>tallyboard-core</artifactId></dependency>
  </dependencies>
</project>
