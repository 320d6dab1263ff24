import pytest

from crawltracker.text_files import decoded
from tests.importers.files import imported


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("# Склеп\n## 1. Зал\nПыль и кости.", "cp1251"),
        ("1,Волк\n2,Вор", "cp1251"),
        ("## 1. Sala\nDrzwi prowadzą na północ, za żelazną kratą.", "cp1250"),
        ("1. Jeskyně\nTemná místnost, na zdi visí řetěz a meč.", "cp1250"),
        ("1,£5", "cp1252"),
        ("Ye olde crypte – £5 in the chest", "cp1252"),
        ("Père Søren guards the door", "cp1252"),
        ("A goblin with crème and a piñata", "cp1252"),
        ("d6,Result\n1,£5\n2,a naïve ring", "cp1252"),
        ("1;Höhle\n2;Tür", "cp1252"),
        ("## 1. Hall\nThe king’s door – locked.", "cp1252"),
        ("+--+\n|..| café\n+--+", "cp1252"),
        ("plain words " * 30_000 + "café", "cp1252"),
        ("plain words " * 30_000 + "café", "utf-8"),
        ("+--+--+\n|..|~{##~}|\n+--+--+\n" * 9, "ascii"),
        ("┌─┐\n│.│\n└─┘", "utf-8"),
        ("1,Волк\n2,Вор", "utf-16"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_text_reads_as_it_was_saved(text, encoding):
    assert decoded(text.encode(encoding), "it") == text


@pytest.mark.parametrize(("encoding", "is_named"), [("cp1252", True), ("utf-8", False), ("utf-16", False)])
def test_the_summary_names_an_encoding_that_was_guessed(encoding, is_named):
    prep = imported("d2,Purse\n1,£5\n2,£9".encode(encoding), "purse.csv")
    assert any("read as Windows-1252" in warning for warning in prep.warnings) == is_named
