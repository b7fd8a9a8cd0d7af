"""The jobs of the script `sources`. A file imports its libraries only where it uses them."""
