"""Hands the process over to the launcher in `home`."""

import contextlib
import os
import shutil
import signal
import sys
import zlib
from pathlib import Path

HOME = Path(__file__).resolve().parent / "home"


def class_archives() -> Path:
    """The folder of the archives that shorten each start. The first call has them made in the background.

    They fit only these jars at this place, so the wheel cannot bring them.
    """
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "teckel")
    installation = cache / f"classes-{zlib.crc32(bytes(HOME)):08x}"
    folder = installation / str((HOME / "lib" / "teckel-cli.jar").stat().st_mtime_ns)
    if not folder.exists():
        import subprocess

        folder.mkdir(parents=True)
        for earlier in set(installation.iterdir()) - {folder}:
            shutil.rmtree(earlier, ignore_errors=True)
        # The shell ends at once, so that the command does not inherit a child.
        quiet = subprocess.DEVNULL
        command = ["/bin/sh", "-c", 'nice "$0" &', str(HOME / "bin" / "archive-classes")]
        environment = {**os.environ, "TECKEL_CLASS_ARCHIVES": str(folder), "TECKEL_JAVA_OPTS": ""}
        subprocess.run(command, env=environment, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
    return folder


def main() -> None:
    environment = dict(os.environ)
    if "TECKEL_CLASS_ARCHIVES" not in environment:
        # There may be no cache to write, or another first call at work. Then only the start is slower.
        with contextlib.suppress(OSError, RuntimeError):
            environment["TECKEL_CLASS_ARCHIVES"] = str(class_archives())
    # Python ignores these, and hooks would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execve("/bin/sh", ["sh", str(HOME / "bin" / "teckel"), *sys.argv[1:]], environment)


if __name__ == "__main__":
    main()
