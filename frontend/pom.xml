<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tallyboard</groupId>
    <artifactId>tallyboard</artifactId>
    <version>0.1.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>
  <artifactId>tallyboard-frontend</artifactId>
  <description>The wall and the admin pages, packed as a jar of static files</description>

</project>
