"""The figures follow from the x86-64 psABI."""

import pytest

import abilayout

SOURCE = """
struct link { struct link *next; };
struct task { char state; struct link queue; char last; struct hidden *secret; char tail; };
struct group { struct task leader; struct task *members[3]; };
"""


@pytest.fixture
def context():
    return abilayout.from_c(SOURCE, "x86_64-linux-gnu")


def test_records_are_listed_by_what_they_hold_and_point_to(context):
    def names(**options):
        return [record.name.split()[1] for record in context.list_records(**options)]

    assert names() == ["link", "task", "group"]
    assert names(sort="size") == ["group", "task", "link"]
    assert names(sort="waste", contains="struct link") == ["task", "group"]
    assert names(points_to=context["task"], match="g*") == ["group"]
    assert names(points_to="struct hidden") == ["task"]
    with pytest.raises(abilayout.InvalidError):
        names(sort="colour")


def test_a_layout_knows_its_waste_and_a_smaller_order(context):
    task = context["task"].layout
    assert (task.waste.size, task.waste.holes) == (21, 2)
    assert task.reorder() == abilayout.Reordering(24, ((1, 0), (3, 64), (0, 128), (2, 136), (4, 144)))
    assert context["group"].layout.reorder() is None


def test_reports_are_text_c_or_a_page(context):
    assert "cache line 1, from byte 16" in context["group"].layout.report(expand=True, cache_line=16)
    assert abilayout.from_c(context.report(["task"], "c", reorder=True))["task"].size == 24
    assert context.report(format="html").count("<section") == 3
    with pytest.raises(abilayout.InvalidError, match="cache line"):
        context.report(cache_line=48)
