<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>io.tallyboard</groupId>
  <artifactId>tallyboard</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <name>Tallyboard</name>
  <description>A self-hosted, real-time sales dashboard</description>

  <licenses>
    <license><name>Apache-2.0</name></license>
  </licenses>

  <modules>
    <module>backend/core</module>
    <module>backend/files</module>
    <module>load-generator</module>
    <module>frontend</module>
    <module>backend/server</module>
    <module>distribution</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <quarkus.version>3.33.2</quarkus.version>
    <!-- The benchmarks name another, so that their peers keep their own versions. -->
    <bom.group>io.quarkus</bom.group>
    <bom.artifact>quarkus-bom</bom.artifact>
    <bom.version>${quarkus.version}</bom.version>
    <argLine/>
    <errorprone.args>-Xplugin:ErrorProne -XepExcludedPaths:.*/target/.*</errorprone.args>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency><groupId>${bom.group}</groupId><artifactId>${bom.artifact}</artifactId><version>${bom.version}</version><type>pom</type><scope>import</scope></dependency>
      <dependency><groupId>io.tallyboard</groupId><artifactId>tallyboard-core</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>io.tallyboard</groupId><artifactId>tallyboard-files</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>io.tallyboard</groupId><artifactId>tallyboard-load-generator</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>io.tallyboard</groupId><artifactId>tallyboard-frontend</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>com.dynatrace.hash4j</groupId><artifactId>hash4j</artifactId><version>0.31.0</version></dependency>
      <dependency><groupId>it.unimi.dsi</groupId><artifactId>fastutil-core</artifactId><version>8.5.18</version></dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency><groupId>org.jspecify</groupId><artifactId>jspecify</artifactId><version>1.0.0</version></dependency>
    <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>6.0.3</version><scope>test</scope></dependency>
    <dependency><groupId>org.assertj</groupId><artifactId>assertj-core</artifactId><version>3.27.7</version><scope>test</scope></dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
        <plugin><artifactId>maven-jar-plugin</artifactId><version>3.4.2</version></plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.1</version>
          <configuration><parameters>true</parameters></configuration>
        </plugin>
        <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.4</version></plugin>
        <plugin><artifactId>maven-failsafe-plugin</artifactId><version>3.5.4</version></plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <palantirJavaFormat><version>2.103.0</version></palantirJavaFormat>
              <removeUnusedImports/>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- The linters and the null checker. bin/test turns them on; a user's first build does not wait for them. -->
    <profile>
      <id>checks</id>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution><phase>validate</phase><goals><goal>check</goal></goals></execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <annotationProcessorPaths>
                <path><groupId>com.google.errorprone</groupId><artifactId>error_prone_core</artifactId><version>2.42.0</version></path>
                <path><groupId>com.uber.nullaway</groupId><artifactId>nullaway</artifactId><version>0.14.4</version></path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>${errorprone.args} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=io.tallyboard -XepOpt:NullAway:ExcludedFieldAnnotations=picocli.CommandLine.Option,picocli.CommandLine.Parameters,picocli.CommandLine.Mixin,picocli.CommandLine.Spec</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>${errorprone.args} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
