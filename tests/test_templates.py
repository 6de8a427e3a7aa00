from pathlib import Path

TEMPLATES = Path(__file__).parent.parent / "templates"
LONGEST_LINE = 120


def test_no_template_has_a_line_over_120_characters():
    files = [file for file in TEMPLATES.rglob("*") if file.suffix in (".html", ".txt", ".js", ".css")]
    too_long = [
        f"{file.relative_to(TEMPLATES)}:{number}"
        for file in files
        for number, line in enumerate(file.read_text("utf-8").splitlines(), 1)
        if len(line) > LONGEST_LINE
    ]
    assert files and too_long == []
