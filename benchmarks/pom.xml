<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tallyboard</groupId>
    <artifactId>tallyboard</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>tallyboard-benchmarks</artifactId>
  <description>Tallyboard side by side with its peers; outside the default build</description>

  <properties>
    <bom.group>com.fasterxml.jackson</bom.group>
    <bom.artifact>jackson-bom</bom.artifact>
    <bom.version>2.23.0</bom.version>
    <flink.version>2.3.0</flink.version>
    <kafka.version>4.4.0</kafka.version>
    <!-- One engine for each build: Flink and Kafka Streams bring clashing RocksDB jars. -->
    <bench.engine>driver</bench.engine>
  </properties>

  <dependencies>
    <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-databind</artifactId></dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-simple</artifactId><version>1.7.36</version></dependency>
    <dependency><groupId>org.hdrhistogram</groupId><artifactId>HdrHistogram</artifactId><version>2.2.2</version></dependency>
  </dependencies>

  <build>
    <directory>${project.basedir}/target/${bench.engine}</directory>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <includes>
            <include>io/**/*.java</include>
            <include>peers/*.java</include>
            <include>peers/${bench.engine}/**/*.java</include>
          </includes>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <configuration>
          <includeScope>runtime</includeScope>
          <outputFile>${project.build.directory}/classpath</outputFile>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <!-- A profile for each engine, whose code lies in peers/ENGINE. -->
  <profiles>
    <profile><id>driver</id></profile>
    <profile>
      <id>flink</id>
      <properties><bench.engine>flink</bench.engine></properties>
      <dependencies>
        <dependency><groupId>org.apache.flink</groupId><artifactId>flink-streaming-java</artifactId><version>${flink.version}</version></dependency>
        <dependency><groupId>org.apache.flink</groupId><artifactId>flink-clients</artifactId><version>${flink.version}</version></dependency>
        <dependency><groupId>org.apache.flink</groupId><artifactId>flink-connector-base</artifactId><version>${flink.version}</version></dependency>
        <dependency><groupId>org.apache.flink</groupId><artifactId>flink-connector-files</artifactId><version>${flink.version}</version></dependency>
        <dependency><groupId>org.apache.flink</groupId><artifactId>flink-statebackend-rocksdb</artifactId><version>${flink.version}</version></dependency>
      </dependencies>
    </profile>
    <profile>
      <id>kafka</id>
      <properties><bench.engine>kafka</bench.engine></properties>
      <dependencies>
        <dependency><groupId>org.apache.kafka</groupId><artifactId>kafka-streams</artifactId><version>${kafka.version}</version></dependency>
        <dependency><groupId>org.apache.kafka</groupId><artifactId>kafka_2.13</artifactId><version>${kafka.version}</version></dependency>
      </dependencies>
    </profile>
    <profile>
      <id>vertx</id>
      <properties><bench.engine>vertx</bench.engine></properties>
      <dependencies>
        <dependency><groupId>io.vertx</groupId><artifactId>vertx-core</artifactId><version>4.5.27</version></dependency>
      </dependencies>
    </profile>
    <profile>
      <id>duckdb</id>
      <properties><bench.engine>duckdb</bench.engine></properties>
      <dependencies>
        <dependency><groupId>org.duckdb</groupId><artifactId>duckdb_jdbc</artifactId><version>1.5.6.0</version></dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
