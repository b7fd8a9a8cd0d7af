<?xml version="1.0" encoding="UTF-8"?>
<!-- Compares the public API of two jars, -Dold and -Dnew, for .ci/compatibility. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.teckel</groupId>
  <artifactId>compatibility</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <build>
    <defaultGoal>japicmp:cmp</defaultGoal>
    <directory>${reports}</directory>
    <plugins>
      <plugin>
        <groupId>com.github.siom79.japicmp</groupId>
        <artifactId>japicmp-maven-plugin</artifactId>
        <version>0.27.0</version>
        <configuration>
          <oldVersion>
            <file>
              <path>${old}</path>
            </file>
          </oldVersion>
          <newVersion>
            <file>
              <path>${new}</path>
            </file>
          </newVersion>
          <parameter>
            <skipPomModules>false</skipPomModules>
            <excludes>
              <exclude>dev.teckel.internal</exclude>
            </excludes>
            <ignoreMissingClasses>true</ignoreMissingClasses>
            <breakBuildOnBinaryIncompatibleModifications>true</breakBuildOnBinaryIncompatibleModifications>
            <breakBuildOnSourceIncompatibleModifications>true</breakBuildOnSourceIncompatibleModifications>
          </parameter>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
