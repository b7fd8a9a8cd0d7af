"""Adds the distribution that Maven has built to the wheel, with a Java runtime that jlink trims."""

import os
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Drivers and plugins may use any of Java SE. The others hold charsets, ciphers and what our libraries call.
MODULES = (
    "java.se,jdk.charsets,jdk.crypto.ec,jdk.jfr,jdk.management,jdk.naming.dns,jdk.net,"
    "jdk.security.auth,jdk.unsupported,jdk.zipfs"
)


class Distribution(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        repository = Path(self.root).parents[2]
        self.work = Path(tempfile.mkdtemp())
        home = self.work / "home"
        shutil.copytree(repository / "teckel-cli/target/teckel", home, ignore=shutil.ignore_patterns("*.jsa"))
        shutil.copy(repository / "LICENSE", home)
        for script in (home / "bin").iterdir():
            script.chmod(0o755)
        jlink = Path(os.environ["JAVA_HOME"], "bin", "jlink")
        trimmed = ["--strip-java-debug-attributes", "--no-header-files", "--no-man-pages"]
        subprocess.run([jlink, "--add-modules", MODULES, *trimmed, "--output", home / "runtime"], check=True)
        build_data["force_include"][str(home)] = "teckel/home"
        build_data["pure_python"] = False
        build_data["tag"] = "py3-none-" + sysconfig.get_platform().replace("-", "_").replace(".", "_")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self.work)
