<?xml version="1.0" encoding="UTF-8"?>
<!-- Builds nothing: it lists the jars that .ci/install fetches for the cluster tests. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>hankelite</groupId>
  <artifactId>cluster-tests</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <properties>
    <!-- The Hadoop that Spark 4.1.2 ships, and the SDK that it was built with. -->
    <hadoop.version>3.4.2</hadoop.version>
    <aws.version>2.29.52</aws.version>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>minicluster</id>
      <dependencies>
        <dependency>
          <groupId>org.apache.hadoop</groupId>
          <artifactId>hadoop-client-minicluster</artifactId>
          <version>${hadoop.version}</version>
        </dependency>
        <dependency>
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-reload4j</artifactId>
          <version>1.7.36</version>
        </dependency>
        <dependency>
          <groupId>org.bouncycastle</groupId>
          <artifactId>bcpkix-jdk18on</artifactId>
          <version>1.78.1</version>
        </dependency>
        <dependency>
          <groupId>javax.xml.bind</groupId>
          <artifactId>jaxb-api</artifactId>
          <version>2.3.1</version>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <!-- Two modules of the SDK stand in for its 642 MB bundle. -->
      <id>s3a</id>
      <dependencies>
        <dependency>
          <groupId>org.apache.hadoop</groupId>
          <artifactId>hadoop-aws</artifactId>
          <version>${hadoop.version}</version>
          <exclusions>
            <exclusion>
              <groupId>software.amazon.awssdk</groupId>
              <artifactId>bundle</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
        <dependency>
          <groupId>software.amazon.awssdk</groupId>
          <artifactId>s3-transfer-manager</artifactId>
          <version>${aws.version}</version>
          <exclusions>
            <exclusion>
              <groupId>io.netty</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
        <dependency>
          <groupId>software.amazon.awssdk</groupId>
          <artifactId>apache-client</artifactId>
          <version>${aws.version}</version>
        </dependency>
        <dependency>
          <!-- The SDK's copy would hide Spark's, and silence the log that is searched for keys. -->
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-api</artifactId>
          <version>1.7.36</version>
          <scope>provided</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
