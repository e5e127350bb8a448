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

  <properties>
    <frontend.skip>false</frontend.skip>
  </properties>

  <build>
    <plugins>
      <!-- Vite writes straight into target/classes/META-INF/resources, which Quarkus serves from the jar. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <phase>generate-resources</phase>
            <goals><goal>exec</goal></goals>
            <configuration>
              <skip>${frontend.skip}</skip>
              <executable>node</executable>
              <arguments><argument>build-if-changed.js</argument></arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
