"""The `teckel` command, with a Java runtime of its own."""
