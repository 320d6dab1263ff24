"""The GM's tracing page. It shares nothing with the players' server but aiohttp, and runs only while a map is traced."""
