import json

from click.testing import CliRunner

from service.cli import main
from tests.mailkit import SHAPES, reply, turn_mail


def test_each_saved_mail_is_explained_on_a_line_of_its_own(tmp_path):
    names = ["gmail-web", "dsn-no-such-domain", "reaction-gmail"]
    for name in names:
        (tmp_path / name).write_bytes(reply(SHAPES[name], turn_mail(), "roll\nend"))
    result = CliRunner().invoke(main, ["mail", "explain", *(str(tmp_path / name) for name in names)])
    person, bounce, reaction = map(json.loads, result.output.splitlines())
    assert (person["class"], person["text"]) == ("person", "roll\nend")
    assert (bounce["class"], bounce["trouble"], bounce["text"]) == ("hard-bounce", "dead-address", "")
    assert "host not found" in bounce["why"] and reaction["why"] == "an emoji reaction"


def test_a_missing_file_is_named(tmp_path):
    result = CliRunner().invoke(main, ["mail", "explain", str(tmp_path / "gone.eml")])
    assert result.exit_code == 2 and "gone.eml" in result.output
