"""The GM's tracing page. It has a server of its own, apart from the players', which runs only while a map is traced."""
