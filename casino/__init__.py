__version__ = "3.0.0"  # One for each release, which heads its section of CHANGELOG.md.
