"""The bundle's entry point."""

from app.cli.main import main

main()
