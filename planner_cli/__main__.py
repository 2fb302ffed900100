from planner_cli.cli.app import main

main()
