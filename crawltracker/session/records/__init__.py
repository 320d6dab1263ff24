"""What each subject saves. These records hold no commands, so the state and every subject can import them."""
