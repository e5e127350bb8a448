<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tallyboard</groupId>
    <artifactId>tallyboard</artifactId>
    <version>0.1.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>
  <artifactId>tallyboard-load-generator</artifactId>
  <description>A simulated shop and a load driver, which speak only the public API</description>

  <dependencies>
    <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-databind</artifactId></dependency>
    <dependency><groupId>org.hdrhistogram</groupId><artifactId>HdrHistogram</artifactId></dependency>
    <dependency><groupId>io.vertx</groupId><artifactId>vertx-core</artifactId></dependency>
    <dependency><groupId>io.fabric8</groupId><artifactId>zjsonpatch</artifactId><version>7.5.2</version></dependency>
  </dependencies>
</project>
