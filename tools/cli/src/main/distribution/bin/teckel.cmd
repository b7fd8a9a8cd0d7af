@echo off
rem Starts Teckel from the distribution that holds this file. Keep it in step with `teckel` beside it.
setlocal DisableDelayedExpansion

for %%I in ("%~dp0..") do set "_TECKEL_HOME=%%~fI"
set "_TECKEL_JAVA=java.exe"
if defined JAVA_HOME set "_TECKEL_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if exist "%_TECKEL_JAVA%" goto start
if defined JAVA_HOME goto missing
where /q java.exe || goto missing

:start
"%_TECKEL_JAVA%" -Xshare:auto -Xlog:disable -XX:-UsePerfData -XX:+UseSerialGC -XX:TieredStopAtLevel=1 ^
  -XX:Tier3InvocationThreshold=1000 -XX:Tier3MinInvocationThreshold=500 -XX:Tier3CompileThreshold=10000 ^
  -XX:Tier3BackEdgeThreshold=7000 -XX:InitialRAMPercentage=0.4 -XX:NewSize=40m ^
  -XX:CompileCommand=quiet "-XX:CompileCommand=inline,org.tukaani.xz.rangecoder.RangeDecoder*::*" ^
  -Dfile.encoding=UTF-8 %TECKEL_JAVA_OPTS% "-Dteckel.backends=%_TECKEL_HOME%\backends" ^
  --add-opens=java.base/java.nio=ALL-UNNAMED --enable-native-access=ALL-UNNAMED -Dsun.misc.unsafe.memory.access=allow ^
  -Dsun.net.http.allowRestrictedHeaders=true ^
  -cp "%_TECKEL_HOME%\lib\*" dev.teckel.internal.cli.Main %*
exit /b %ERRORLEVEL%

:missing
>&2 echo error: Java was not found; install Java 17 or later, or set JAVA_HOME
exit /b 1
