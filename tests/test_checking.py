"""`check` and `regen` on records as people and accidents leave them."""

import os
import shutil
import unicodedata

import pytest

from lecture215 import files
from lecture215.records import checking, compare, store
from lecture215.report import text


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(store.OWN, tmp_path / "records")


@pytest.mark.parametrize(
    "save",
    [
        lambda record: record.replace("\n", "\r\n"),
        lambda record: "\ufeff" + record.rstrip(),
        lambda record: record.replace("\n", "  \t\n") + "\n\n",
        lambda record: unicodedata.normalize("NFD", record),
    ],
)
def test_a_resaved_record_is_equal_and_is_not_rewritten(run, folder, save):
    for file in folder / "problem1.txt", folder / "published/problem1.txt":
        file.write_bytes(content := save(file.read_text()).encode())
    assert run("check", 1, "--published", "--dir", folder)[0] == 0
    assert run("regen", 1, "--dir", folder) == (0, "The records are current; nothing was written.\n")
    assert file.read_bytes() == content


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "is missing"),
        (b"", "is empty"),
        (b"\xef\xbb\xbf\r\n", "is empty"),
        ("오차".encode("cp949"), "is not UTF-8"),
    ],
)
def test_an_unusable_record_fails_every_time_until_regenerated(run, folder, content, cause):
    file = folder / "problem1.txt"
    file.unlink() if content is None else file.write_bytes(content)
    for _ in range(2):
        status, said = run("check", 1, "--dir", folder)
        assert status == 1
        assert f"problem1.txt {cause}" in said
        assert (file.read_bytes() if file.exists() else None) == content
    assert run("regen", 1, "--dir", folder)[0] == 0
    assert file.read_bytes() == store.path("problem1").read_bytes()


def test_an_orphan_record_fails(run, folder):
    (folder / "problem6.txt").write_text("# 문제 6")
    status, said = run("check", 1, "--dir", folder)
    assert status == 1
    assert "problem6.txt is an orphan" in said


def test_a_mismatch_names_its_cell_and_the_way_out(run, folder):
    file = folder / "problem1.txt"
    file.write_text(file.read_text().replace("0.061439", "0.061440"))
    status, said = run("check", 1, "--dir", folder)
    assert status == 1
    assert "table k_sweep, row '3', column '검증 오차': recorded 0.061440, computed 0.061439" in said
    assert f"`lecture215 regen --dir {folder}` accepts it" in said


RECORD = "# 제목\n\n[first] 표\nk      학습 오차\n1       0.500000\n2       0.250000\n\n- 문장입니다.\n"


def test_the_first_record_format_reads_whole():
    assert text.read(RECORD) == {
        "": text.Printed([], ["# 제목"]),
        "first": text.Printed(
            [["k", "학습 오차"], ["1", "0.500000"], ["2", "0.250000"]], ["표", "- 문장입니다."]
        ),
    }


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("2       0.250000\n", "", "row '2': not recorded"),
        ("2   ", "3   ", "row '3': recorded 0.250000, no longer computed"),
        ("학습", "검증", "header: recorded k | 검증 오차"),
        ("문장", "딴소리", "recorded - 딴소리입니다."),
        ("[first]", "[second]", "table second: recorded, but no longer computed"),
        ("- 문장입니다.\n", "- 문장입니다.\n" * 2, "more than once"),
    ],
)
def test_every_kind_of_difference_is_told(old, new, told):
    assert told in "\n".join(compare.differences(RECORD.replace(old, new), RECORD))


def test_a_changed_random_stream_is_named_and_not_accepted(run, folder, monkeypatch):
    assert not checking.stream_has_changed()

    class Changed(checking.Generator):
        def normal(self, *arguments):
            return -super().normal(*arguments)

    for module in "lecture215.records.checking", "lecture215.data":
        monkeypatch.setattr(f"{module}.Generator", Changed)
    for command in "check", "regen":
        status, said = run(command, 1, "--dir", folder)
        assert status == 1
        assert "NumPy's random stream has changed" in said
    assert (folder / "problem1.txt").read_bytes() == store.path("problem1").read_bytes()


def test_the_published_edition_is_never_regenerated(run, folder):
    for published in store.OWN / "published", folder / "published":
        assert run("regen", 1, "--dir", published) == (
            2,
            "lecture215: the published edition is never regenerated\n",
        )


def test_a_write_that_fails_half_way_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (file := tmp_path / "record.txt").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="which is unchanged: No space"):
        files.replace(file, b"new")
    assert [(found, found.read_text()) for found in tmp_path.iterdir()] == [(file, "old")]


def test_an_oversized_file_is_refused(tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(files.MAX_BYTES + 1)
    with pytest.raises(ValueError, match="larger than the limit"):
        files.read(tmp_path / "big")
