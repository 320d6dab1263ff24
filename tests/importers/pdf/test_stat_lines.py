from crawltracker.importers.reading import read

PASTED = """1. GUARD ROOM: A long table stands in the
middle of this room, with benches along
both of its sides and a lamp above it.
4 Vat imps: AC 7, HD 1, #At 1 ladle, Dam
1d4, Mv 30', Sv F1, ML 7, XP 10 ea.
2. CISTERN: Black water fills the lower
half of this room, and a narrow ledge
runs along the wall to the far door.
Lime eel: AC 5, HD 2, ML 8. Kiln newt:
AC 6, HD 3, ML 9.
3. STORE: Sacks of lime are stacked to the
roof here, and the air is thick with the
dust that has sifted out of them.
"""


def test_counted_stat_lines_and_several_in_a_paragraph_join_the_bestiary(tmp_path):
    (tmp_path / "pits.txt").write_text(PASTED)
    monsters = read(tmp_path / "pits.txt").monsters
    assert {each.name: each.hit_dice for each in monsters} == {"Vat imp": "1", "Lime eel": "2", "Kiln newt": "3"}
