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

  <artifactId>teckel-excel</artifactId>
  <description>The excel format.</description>

  <properties>
    <!-- Apart from the command's own jars, so that only a run that needs them opens these. -->
    <installed>${distribution}/connectors/excel</installed>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.teckel</groupId>
      <artifactId>teckel-runtime</artifactId>
    </dependency>
    <!-- Sheets are read and written as XML. The streaming readers of workbooks hold all shared strings in memory,
         and fastexcel 0.20 writes every sheet's size as A1, at which openpyxl's streaming reader then stops. -->
    <dependency>
      <groupId>com.fasterxml</groupId>
      <artifactId>aalto-xml</artifactId>
      <version>1.4.0</version>
    </dependency>
    <dependency>
      <groupId>dev.teckel</groupId>
      <artifactId>teckel-api</artifactId>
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
              <includeGroupIds>com.fasterxml,org.codehaus.woodstox</includeGroupIds>
            </configuration>
          </execution>
          <execution>
            <id>connector</id>
            <phase>package</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>dev.teckel</groupId>
                  <artifactId>teckel-excel</artifactId>
                  <version>${project.version}</version>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
