"""How the time to read a hostile mail grows with its size, up to the 25 MB limit.

Run `python -m benchmarks.mail_reading`. Times are CPU time, as multiples of reading an ordinary reply of the same
size in the same run: a command and an attached photo. Growth is the time per byte at the largest size over that at
the one before, so 1 is linear, less is better, and quadratic would be 5.
"""

import time
from collections.abc import Callable

from service.mail.parsing.message import parse_mail
from service.mail.parsing.robots import robot_of
from service.mail.parsing.typed import typed_text

SIZES = (1_000_000, 5_000_000, 25_000_000)

TEXT = "Content-Type: text/plain; charset=utf-8\n\n"
FLOWED = "Content-Type: text/plain; format=flowed\n\n"
HTML = "Content-Type: text/html; charset=utf-8\n\n"
MIXED = "Content-Type: multipart/mixed; boundary=b\n\n"
SIGNED = b"Content-Type: application/pkcs7-mime\n\n" + bytes.fromhex("06092a864886f70d010702 06092a864886f70d010701")


def repeating(opening: str, unit: str) -> Callable[[int], bytes]:
    return lambda size: opening.encode() + unit.encode() * (size // len(unit.encode()))


def nested_parts(size: int) -> bytes:
    levels = (f"Content-Type: multipart/mixed; boundary={level:07}\n\n--{level:07}\n" for level in range(size // 60))
    return "".join(levels).encode()


ORDINARY = repeating(f"{MIXED}--b\n{TEXT}roll\n--b\nContent-Type: image/jpeg\n\n", "A" * 76 + "\n")
HOSTILE: dict[str, Callable[[int], bytes]] = {
    "endless header": repeating("Subject: ", "=?utf-8?q?a?= "),
    "endless headers": repeating("", "To: a@b.example\n"),
    "folded header": repeating("To: ", "(\n "),
    "address traps": repeating("", "To: " + "a," * 4000 + "\n"),
    "unclosed names": repeating("", 'To: "' + '\\"' * 4000 + "\n"),
    "nested parts": nested_parts,
    "endless parts": repeating(MIXED, "--b\n\nroll\n"),
    "parts of headers": repeating(MIXED, "--b\n" + "a: b\n" * 990 + "\n"),
    "near boundaries": repeating(MIXED, "--bb\n"),
    "endless line": repeating(TEXT, "roll "),
    "endless lines": repeating(TEXT, "roll\n"),
    "blank lines": repeating(TEXT, "\n"),
    "accents": repeating(TEXT + "a", "\u0301\u0316"),
    "ligatures": repeating(TEXT, "\ufdfa" * 50 + "\n"),
    "header blocks": repeating(TEXT, "Label: some value or other\n"),
    "attributions": repeating(TEXT, "At 9:14 in 2026 a@b wrote:\n> x\nroll\n"),
    "wrapped commands": repeating(TEXT, "road C4.3; " * 6 + "road\n"),
    "flowed line": repeating(FLOWED, "a \n"),
    "quoted-printable": repeating("Content-Transfer-Encoding: quoted-printable\n\n", "=\r"),
    "base64": repeating("Content-Transfer-Encoding: base64\n\n", "QQ=="),
    "nested tags": repeating(HTML, "<div><blockquote>"),
    "endless tag": repeating(HTML + "<a ", "b='c' "),
    "unclosed tags": repeating(HTML, "<a <"),
    "unclosed comments": repeating(HTML, "<!--"),
    "unclosed styles": repeating(HTML, "<style></style"),
    "long attributes": repeating(HTML, "<a " + "id=mailto:" * 150 + "signature>"),
    "entities": repeating(HTML, "&aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"),
    "bounce": repeating("From: MAILER-DAEMON\n\n", "550 5.5."),
    "bounce of words": repeating("From: MAILER-DAEMON\n\n", "user address a "),
    "bounce of hosts": repeating("From: MAILER-DAEMON\n\n", "a.b-"),
    "bounce of fields": repeating("From: MAILER-DAEMON\n\n", "Diagnostic-Code: x\n y\n"),
    "bounce of JSON": repeating("From: MAILER-DAEMON\n\n{", '"action":"'),
    "indents": repeating(HTML, "<blockquote>roll</blockquote>"),
    "footers": repeating(TEXT + "roll\n> x\n", "\nExample Ltd\n"),
    "signed chunks": lambda size: SIGNED + b"\x04\x01a" * (size // 3),
}


def seconds_to_read(raw: bytes) -> float:
    start = time.process_time()
    mail = parse_mail(raw)
    robot_of(mail, None)
    typed_text(mail)
    return time.process_time() - start


def least_seconds(raw: bytes, tries: int) -> float:
    return min(seconds_to_read(raw) for _ in range(tries))


def main() -> None:
    baselines = [least_seconds(ORDINARY(size), tries=5) for size in SIZES]
    print(f"{'shape':20}" + "".join(f"{size // 1_000_000:7} MB" for size in SIZES) + "    growth")
    for name, mail_of_size in HOSTILE.items():
        times = [least_seconds(mail_of_size(size), tries=2) for size in SIZES]
        growth = (times[-1] / SIZES[-1]) / (times[-2] / SIZES[-2])
        ratios = "".join(f"{seconds / baseline:9.1f}x" for seconds, baseline in zip(times, baselines, strict=True))
        print(f"{name:20}{ratios}{growth:10.2f}", flush=True)
    print(f"The ordinary reply of {SIZES[-1] // 1_000_000} MB took {baselines[-1] * 1000:.0f} ms.")


if __name__ == "__main__":
    main()
