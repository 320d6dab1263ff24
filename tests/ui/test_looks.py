import re

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from tests.ui.scenes import SCENES


class SvgFile(SingleFileSnapshotExtension):
    file_extension = "svg"
    _write_mode = WriteMode.TEXT


@pytest.mark.parametrize("name", SCENES)
def test_it_looks_as_it_did(name, snapshot, tmp_path):
    # Rich names the styles after a checksum, which would make every line differ when one does.
    svg = re.sub(r"terminal-\d+-", "terminal-", SCENES[name].screenshot(tmp_path))
    assert svg == snapshot(extension_class=SvgFile)
