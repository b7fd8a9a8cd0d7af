<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.teckel</groupId>
    <artifactId>teckel-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>teckel-formats</artifactId>
  <description>The avro, orc, delta and iceberg formats together: their folder in the distribution, and their tests.</description>

  <properties>
    <!-- Apart from the command's own jars, so that only a run that needs them opens these. -->
    <installed>${distribution}/connectors/formats</installed>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.teckel</groupId>
      <artifactId>teckel-avro</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.teckel</groupId>
      <artifactId>teckel-orc</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Before Delta, so that both get its newer RoaringBitmap. -->
    <dependency>
      <groupId>dev.teckel</groupId>
      <artifactId>teckel-iceberg</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.teckel</groupId>
      <artifactId>teckel-delta</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.teckel</groupId>
      <artifactId>teckel-api</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- Only for its relay. -->
    <dependency>
      <groupId>dev.teckel</groupId>
      <artifactId>teckel-testkit</artifactId>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.teckel</groupId>
      <artifactId>teckel-datafusion</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.teckel</groupId>
      <artifactId>teckel-s3</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.teckel</groupId>
      <artifactId>teckel-jdbc</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <!-- The driver's version would replace the one that ships with the formats. -->
      <exclusions>
        <exclusion>
          <groupId>org.checkerframework</groupId>
          <artifactId>checker-qual</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.teckel</groupId>
      <artifactId>teckel-polars</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- Apache's own REST catalogue, and the server that it runs in. -->
    <dependency>
      <groupId>org.apache.iceberg</groupId>
      <artifactId>iceberg-core</artifactId>
      <version>${iceberg.version}</version>
      <classifier>tests</classifier>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty.ee10</groupId>
      <artifactId>jetty-ee10-servlet</artifactId>
      <version>12.1.15</version>
      <scope>test</scope>
    </dependency>
    <!-- Apache's own writers of data files and delete files. -->
    <dependency>
      <groupId>org.apache.iceberg</groupId>
      <artifactId>iceberg-parquet</artifactId>
      <version>${iceberg.version}</version>
      <scope>test</scope>
      <!-- Their version would replace the one that ships with the formats. -->
      <exclusions>
        <exclusion>
          <groupId>org.apache.parquet</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.parquet</groupId>
      <artifactId>parquet-avro</artifactId>
      <version>1.18.2</version>
      <scope>test</scope>
    </dependency>
    <!-- A driver for WarehouseIT to give as a plugin. -->
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <version>2.5.252</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <outputDirectory>${installed}</outputDirectory>
          <stripVersion>true</stripVersion>
          <overWriteReleases>true</overWriteReleases>
        </configuration>
        <executions>
          <execution>
            <id>libraries</id>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <!-- What the command itself has. -->
              <excludeGroupIds>org.snakeyaml,tools.jackson.core,com.github.luben,org.slf4j,org.jspecify,com.google.errorprone</excludeGroupIds>
              <excludeArtifactIds>teckel-model,teckel-parser,teckel-files,teckel-runtime,teckel-spi,teckel-plan,re2j,lz4-java,aircompressor</excludeArtifactIds>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- As the last connector, it desugars the jars of all. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The tests named *IT, which need FORMATS_PYTHON, S3_ENDPOINT and POSTGRES_URL. -->
    <profile>
      <id>engines</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <version>3.6.1</version>
            <configuration>
              <useModulePath>false</useModulePath>
              <argLine>-XX:TieredStopAtLevel=1 -Duser.timezone=Pacific/Chatham</argLine>
              <environmentVariables>
                <LC_ALL>C.UTF-8</LC_ALL>
              </environmentVariables>
              <systemPropertyVariables>
                <teckel.repository>${maven.multiModuleProjectDirectory}</teckel.repository>
                <slf4j.internal.verbosity>ERROR</slf4j.internal.verbosity>
              </systemPropertyVariables>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>integration-test</goal>
                  <goal>verify</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
