"""This package holds the screens, which are built with Textual.

Start at `app.py`, which takes each key and looks it up in `keymap.py`. The action plays a command through
`controller.py`, and then `screen/` draws the result. `widgets/` and `dialogs/` are shared parts, `players/` is the
second screen, and every other package holds one subject's keys, panes and dialogs.
"""
