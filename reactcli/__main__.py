from reactcli.cli.main import main

main()
