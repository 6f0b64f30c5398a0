from fourfall.cli import main

main()
