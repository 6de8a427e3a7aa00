import doctest
import re
from pathlib import Path

import rules

MANUAL = (Path(__file__).parents[3] / "docs" / "library.md").read_text("utf-8")


def test_the_examples_of_the_library_give_what_they_show():
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", MANUAL, re.DOTALL))
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(examples, {}, "library.md", None, 0))
    assert result.attempted > 20 and not result.failed


def test_the_manual_names_all_that_the_library_exports():
    assert [name for name in rules.__all__ if not re.search(rf"`{name}[`(]", MANUAL)] == []
