import pytest

from starguild_desktop.errors import Refusal
from starguild_desktop.services.system import files


def test_a_written_file_is_like_any_other_in_its_folder(tmp_path):
    (tmp_path / "plain").touch()
    files.write(tmp_path / "export", b"words")
    assert (tmp_path / "export").stat().st_mode == (tmp_path / "plain").stat().st_mode
    assert sorted(each.name for each in tmp_path.iterdir()) == ["export", "plain"]


@pytest.mark.parametrize("name", ["missing/export", "folder"])
def test_a_refused_write_leaves_nothing_behind(tmp_path, name):
    (tmp_path / "folder").mkdir()
    with pytest.raises(Refusal, match="cannot be written"):
        files.write(tmp_path / name, b"words")
    assert [each.name for each in tmp_path.iterdir()] == ["folder"]
