"""Arguments, printing and exit status. Each command imports its work late, so that --help is quick."""
