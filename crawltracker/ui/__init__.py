"""The screens, in Textual. `widgets` and `dialogs` hold the shared parts; every other package is one subject."""
