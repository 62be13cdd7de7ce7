import shutil
import unicodedata
import zipfile

import numpy as np
import pytest

from harf.core.errors import InputError
from harf_training.data.sources import open_source

CLEAN = ["ب/1.png", "ب/2.PNG", "ب/10.png", "ئ/a b.png"]


def zipped(folder):
    shutil.make_archive(folder, "zip", folder)
    return folder.with_suffix(".zip")


@pytest.mark.parametrize("pack", [lambda folder: folder, zipped])
@pytest.mark.parametrize("top", ["", "export/my data/"])
def test_litter_and_top_folders_change_nothing(tmp_path, write_pictures, pack, top):
    names = [top + unicodedata.normalize("NFD", name) for name in CLEAN]
    litter = [f"__MACOSX/{top}ب/._1.png", f"{top}ب/._1.png", f"{top}.DS_Store", f"{top}ب/Thumbs.db"]
    folder = write_pictures(tmp_path / "data", *names, *litter, f"{top}chart.png", f"{top}.thumbnails/1.png")
    (folder / top / "empty").mkdir()
    source = open_source(pack(folder))
    assert [name.removeprefix(top) for name in source.names] == ["ئ/a b.png", *CLEAN[:3]]
    assert source.labels == ("ئ", "ب", "ب", "ب")
    assert source.picture(0).shape == (8, 8, 3)


def test_no_file_of_a_class_is_passed_over_in_silence(tmp_path, write_pictures, caplog):
    write_pictures(tmp_path, "ب/1.jfif", "ت/1.png", "ت/Thumbs.db", "ث/1.psd")
    assert open_source(tmp_path).labels == ("ب", "ت")
    assert "left out 1 files that are no picture or video, such as ث/1.psd" in caplog.text


def test_a_zip_from_macos_keeps_its_arabic_names(tmp_path):
    with zipfile.ZipFile(tmp_path / "data.zip", "w") as archive:
        archive.writestr("QQ/1.png", b"")
    (tmp_path / "data.zip").write_bytes((tmp_path / "data.zip").read_bytes().replace(b"QQ", "ب".encode()))
    assert open_source(tmp_path / "data.zip").labels == ("ب",)


def test_train_and_test_folders_hold_classes_but_other_nesting_is_refused(tmp_path, write_pictures):
    assert open_source(write_pictures(tmp_path / "a", "train/x/1.png", "test/y/1.png")).labels == ("y", "x")
    with pytest.raises(InputError, match="folders within its class folders"):
        open_source(write_pictures(tmp_path / "b", "x/amal/1.png", "y/amal/1.png"))


@pytest.mark.parametrize(
    "text",
    [
        "file,label\nin/a.png,ب\nb.png,\n",
        "Label; File ;note\r\n ب ;in\\A.PNG;x\r\n;;\r\n;./b.png;\r\n",
        'file\tlabel\n"in/a.png"\tب\n\nb.png\n',
        "\tfile\tlabel\n0\tin/a.png\tب\n1\tb.png\t\n",
        "sep=;\r\nfile;label\r\nin/a.png;ب\r\nb.png;\r\n",
        'Class 3, week 2;\n\nfile;label\nin/a.png;"ب\n"\nfile;label\nb.png;\n',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_labels_as_spreadsheets_save_them(tmp_path, write_pictures, text, encoding):
    write_pictures(tmp_path, "top/in/a.png", "top/b.png", "top/unlisted.png")
    (tmp_path / "top/labels.csv").write_bytes(text.encode(encoding))
    assert open_source(tmp_path).labels == open_source(tmp_path / "top/labels.csv").labels == ("", "ب")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("file,label\na.png,ب".encode("cp1256"), "CSV UTF-8"),
        (b"PK\x03\x04\x14\x00", "CSV UTF-8"),
        (b"file,lable\na.png,x", "no column label"),
        (b"file,label,Label\na.png,x,y", "two columns named label"),
        (b"\n\nfile,label\na.png,x,y", "Line 4 .* more cells"),
        (b"", "no column file"),
        (b"file,label\n", "no rows"),
        (b"file,label\n../outside.png,x", "Line 2 .* not in its folder"),
        (b"file,label\na.png,x\na.png,y", "Line 3 .* second label"),
    ],
)
def test_a_bad_list_of_labels_names_its_fault(tmp_path, write_pictures, content, cause):
    write_pictures(tmp_path, "data/a.png", "outside.png")
    (tmp_path / "data/labels.csv").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        open_source(tmp_path / "data")


def test_a_table_with_decimal_commas_and_a_row_of_zeros_equals_the_clean_one(tmp_path, write_table):
    clean = write_table(tmp_path / "clean.csv", "بت")
    text = "\ufeff" + (clean.read_text() + "ب" + ",0" * 42).replace(",", ";").replace(".", ",")
    text = text.replace("-", "\N{MINUS SIGN}")
    (tmp_path / "saved.CSV").write_text(text, newline="\r\n")
    saved = open_source(tmp_path / "saved.CSV")
    assert saved.labels == ("ب", "ت")
    np.testing.assert_array_equal(saved.points, open_source(clean).points)


def test_a_comma_beside_decimal_points_is_not_guessed_at(tmp_path, write_table):
    table = write_table(tmp_path / "t.csv", "ب")
    table.write_text(table.read_text() + 'ب,"1,234"' + ",0.5" * 41)
    with pytest.raises(InputError, match=r"Line 3 .* ambiguous"):
        open_source(table)


@pytest.mark.parametrize("tail", [",nan" * 42, ",1" * 41, ",x" * 42])
def test_a_bad_row_is_named_by_its_line(tmp_path, write_table, tail):
    table = write_table(tmp_path / "t.csv", "ب")
    table.write_text(table.read_text() + "ب" + tail)
    with pytest.raises(InputError, match=r"Line 3 .* needs a number"):
        open_source(table)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("absent", "no data at"), ("a.zip", "not a zip"), ("a.jpg", "not labelled"), (".", "no labelled")],
)
def test_what_is_no_data_says_so(tmp_path, name, cause):
    (tmp_path / "a.zip").write_bytes(b"PK")
    (tmp_path / "a.jpg").touch()
    with pytest.raises(InputError, match=cause):
        open_source(tmp_path / name)
