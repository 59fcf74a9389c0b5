"""One module per subcommand, each with a click command called `command`.

They import the rest of the grader only when they run, so that `--help` stays instant.
"""
