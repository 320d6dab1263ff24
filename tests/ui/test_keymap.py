from crawltracker.ui import keymap


def test_no_two_subjects_use_one_name_for_an_action():
    assert len(keymap.ACTIONS) == sum(len(subject.actions) for subject in keymap.SUBJECTS)


def test_no_two_actions_share_a_key():
    keys = [key for action in keymap.ACTIONS.values() for key in action.keys.split()]
    assert {key for key in keys if keys.count(key) > 1} == set()
