"""Any subject can open these dialogs: lists, forms, long texts and the prompt."""
