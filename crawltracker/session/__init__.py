"""The state machine: a command and a state go in, and a new state and its events come out. Start at `machine.run`."""
