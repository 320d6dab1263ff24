from crawltracker.ui import keymap


def test_no_two_subjects_use_one_name_for_an_action():
    assert len(keymap.ACTIONS) == sum(len(subject.actions) for subject in keymap.SUBJECTS)


def test_a_key_has_at_most_one_action_that_always_applies():
    keys = [key for action in keymap.ACTIONS.values() if action.applies is None for key in action.keys.split()]
    assert sorted(keys) == sorted(set(keys))
