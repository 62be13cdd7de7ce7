"""Excel, Word, Windows and PDF, sound and otherwise."""

import io
import subprocess
import sys
import tracemalloc
import zipfile
from datetime import date

import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from harf.alphabets.vocabulary import Vocabulary
from harf.classroom.list_reading.office import MAX_PARTS, MAX_TAGS, MAX_UNPACKED_BYTES
from harf.classroom.list_reading.sheets import MAX_CELLS, MAX_CHARACTERS
from harf.core.refusal import Refusal
from tests.classroom.lists import THREE, document, layout_of, saved, words_of, workbook

SHEET = "xl/worksheets/sheet1.xml"
SMALL_BOOK = saved(workbook(words=[[word] for word in THREE]))
SHAPED = ["\ufed7\ufec2", "\ufee7\ufea4\ufee0\ufe94", "\ufea3\ufebc\ufe8e\ufee5"]
"""THREE, in the joined shapes that a PDF stores."""


def with_parts(content, parts, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w", method) as new:
        for name, data in ({name: old.read(name) for name in old.namelist()} | parts).items():
            new.writestr(name, data)
    return file.getvalue()


def test_every_list_that_the_first_release_misread_gives_its_three_words(data):
    files = sorted((data / "faults/lists").iterdir())
    assert files
    assert {file.name: words_of(file.read_bytes()) for file in files} == {
        file.name: ["شمس", "قمر", "كتاب"] for file in files
    }


def test_a_workbook_gives_its_words_and_not_its_register_or_hidden_sheet():
    book = workbook(
        الطلاب=[["شهاب"], ["وجدان"]],
        أول=[[None, "خطة التهجئة"], [], [None, "التاريخ", "الكلمة"], [None, date(2026, 9, 1), "قط"]],
        ثان=[["م", "الكلمة", "ملاحظات"], [1, "نحلة\r\nحصان", "سهلة"], ["=A2+1", "=B2"]],
        قديم=[["الكلمة"], ["جمل"]],
    )
    book["أول"].merge_cells("B1:D1")
    book["قديم"].sheet_state = "hidden"
    assert words_of(saved(book)) == THREE
    assert [column.kind for column in layout_of(saved(book)).columns if column.sheet == "الطلاب"] == ["names"]


def test_a_stray_cell_in_the_far_corner_of_a_sheet_does_no_harm():
    book = workbook(words=[["الكلمة"], *zip(THREE)])
    book.active["XFD1048576"] = "x"
    assert words_of(saved(book)) == THREE


def test_a_sheets_numbers_are_read_as_they_are_shown():
    digits = Vocabulary(name="digits", signs=tuple("0123456789"))
    assert words_of(saved(workbook(numbers=[[1, 25.0], [2, 300], [3, 7]])), digits) == ["25", "300", "7"]


@pytest.mark.parametrize(
    "blocks",
    [
        [("نتعلم", "Title"), *((word, "List Number") for word in THREE), "مع تحياتي"],
        [(word, "Heading 1") for word in THREE],
        ["الاسم: ........", "قط\tنحلة\nحصان"],
        ["تدريب", [["الاسم", "الكلمة"], ["شهاب", "قط"], ["وجدان", "نحلة\nحصان"]], "شكرا"],
        [("بطاقات", "Heading 1"), [["قط", "نحلة"], ["حصان", ""]]],
        ["قط، نحلة، حصان", "أسماء التلاميذ", [["شهاب", "وجدان"], ["غيث", ""]]],
    ],
)
def test_a_word_document_gives_its_words(blocks):
    made, picture = document(*blocks), io.BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "png")
    made.add_picture(picture)
    assert words_of(saved(made)) == THREE


def test_text_boxes_and_tracked_changes_read_as_they_look():
    def run(text):
        return f"<w:r><w:t>{text}</w:t></w:r>"

    box = f"<w:txbxContent><w:p>{run('حصان')}</w:p></w:txbxContent>"
    made = document("قط")
    for inside in (
        f"{run('نح')}<w:del><w:r><w:delText>ي</w:delText></w:r></w:del><w:ins>{run('لة')}</w:ins>",
        '<w:r><mc:AlternateContent xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">'
        f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>",
    ):
        made.element.body.append(parse_xml(f"<w:p {nsdecls('w')}>{inside}</w:p>"))
    assert [cell.text for cell in layout_of(saved(made)).columns[0].cells] == THREE


def test_a_csv_from_an_arabic_windows_is_read():
    text = "م;الكلمة;ملاحظات\r\n1;قِطّ;«سهلة»\r\n2;نحلة;café\r\n3;حصان;غدًا…\r\n"
    assert words_of(text.encode("cp1256")) == THREE


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(SHAPED),
        "\n".join(word[::-1] for word in SHAPED),
        " ".join(SHAPED)[::-1],
        "\n".join(f"{word[::-1]} ({number})" for number, word in enumerate(SHAPED, 9)),
        f"{SHAPED[0][::-1]}\n{SHAPED[1][::-1]}\nحصان",
    ],
)
def test_a_pdfs_shaped_letters_are_read_in_either_order(text):
    assert words_of(text) == THREE


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("\n".join(word[::-1] for word in THREE).encode(), "reverse order"),
        ("نحلة\nليمون".encode("iso8859-6"), "CSV UTF-8"),
        ("قط\nنحلة".encode()[:-1], "CSV UTF-8"),
        ("باب".encode("utf-16-le"), "kind of file"),
        (b"word,???,????", "question marks"),
        (b"%PDF-1.7\n", "kind of file"),
        (rb"{\rtf1\ansi", "kind of file"),
        (b"\xff\xd8\xff\xe0\x00\x10JFIF", "kind of file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\x00", "old Excel or Word"),
        (SMALL_BOOK[:-100], "damaged"),
        (with_parts(SMALL_BOOK, {SHEET: "<worksheet>"}), "damaged"),
        (with_parts(SMALL_BOOK, {}, zipfile.ZIP_BZIP2), "damaged"),
        (with_parts(SMALL_BOOK, {SHEET: " " * MAX_UNPACKED_BYTES}), "unpacks"),
        (with_parts(SMALL_BOOK, {f"{n}.png": "" for n in range(MAX_PARTS)}), "unpacks"),
        ("قط\n".encode() * (MAX_CELLS + 1), "far more"),
        (with_parts(SMALL_BOOK, {SHEET: "<c/>" * MAX_TAGS}), "far more"),
        (b"a" * MAX_CHARACTERS, "far more"),
        (b"a " * MAX_CHARACTERS, "far more"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_used_is_refused_with_its_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        words_of(content)


def test_pictures_and_a_part_that_understates_its_size_are_never_unpacked():
    huge = bytes(4 * MAX_UNPACKED_BYTES)
    with_picture = with_parts(SMALL_BOOK, {"xl/media/image1.bmp": huge})
    size = len(huge).to_bytes(4, "little")
    understated = with_parts(SMALL_BOOK, {SHEET: huge}).replace(size, (100).to_bytes(4, "little"))
    tracemalloc.start()
    try:
        assert words_of(with_picture) == THREE
        with pytest.raises(Refusal, match="damaged"):
            words_of(understated)
        assert tracemalloc.get_traced_memory()[1] < MAX_UNPACKED_BYTES
    finally:
        tracemalloc.stop()


@given(st.integers(0, len(SMALL_BOOK) - 1), st.integers(1, 255))
def test_a_workbook_with_a_wrong_byte_never_gives_wrong_words(place, flip):
    damaged = bytearray(SMALL_BOOK)
    damaged[place] ^= flip
    try:
        words = words_of(bytes(damaged))
    except Refusal:
        return
    assert words in (THREE, [])


def test_the_kiosk_starts_without_the_office_libraries():
    code = (
        "import sys, harf.commands.run, harf.web.app; print({'openpyxl', 'docx', 'lxml'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
