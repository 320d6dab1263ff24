import pytest

from tests.ui.scenes import SCENES


@pytest.mark.parametrize("name", SCENES)
def test_it_looks_as_it_did(name, snap_compare, tmp_path):
    scene = SCENES[name]
    with scene.campaign(tmp_path) as campaign:
        assert snap_compare(scene.app(campaign), terminal_size=scene.size, run_before=scene.reach)
