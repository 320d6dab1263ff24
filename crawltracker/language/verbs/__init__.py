"""The verbs, by subject. Each is a usage line, what it calls, a summary and an example."""
