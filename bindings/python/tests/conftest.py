import os
import sys
from types import SimpleNamespace

import pytest
from prototypes import declarations, random_prototypes, source
from records import EVERYDAY, EXOTIC, build, c_helpers, float_records, header, random_records

import abilayout

# No llvmlite for Python 3.9 has LLVM 16.
collect_ignore = ["test_llvmlite.py"] if sys.version_info < (3, 10) else []
# These are slow, and one Python tells as much as three.
collect_ignore += ["test_pyi.py", "test_examples.py"] if sys.version_info[:2] != (3, 11) else []


def built(factory, records):
    library = build(factory.mktemp("records"), header(records) + "".join(map(c_helpers, records)))
    return SimpleNamespace(
        records=records, library=library, context=abilayout.from_c(header(records), compiler="gcc-12")
    )


@pytest.fixture(scope="session")
def everyday(tmp_path_factory):
    return built(tmp_path_factory, random_records(1000, EVERYDAY))


@pytest.fixture(scope="session")
def exotic(tmp_path_factory):
    return built(tmp_path_factory, random_records(300, EXOTIC))


@pytest.fixture(scope="session", params=["everyday", "exotic"])
def calls(request, tmp_path_factory):
    records = random_records(150, EVERYDAY if request.param == "everyday" else EXOTIC, most_members=3)
    records += float_records(30)
    prototypes = random_prototypes(int(os.environ.get("ABILAYOUT_CALLS", "200")), records)
    library = build(tmp_path_factory.mktemp("calls"), source(records, prototypes))
    text = declarations(records, prototypes)
    return SimpleNamespace(is_exotic=request.param == "exotic", prototypes=prototypes, library=library, text=text)
