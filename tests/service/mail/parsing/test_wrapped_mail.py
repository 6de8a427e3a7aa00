from pathlib import Path

import pytest

from service.mail.parsing.message import parse_mail
from service.mail.parsing.unreadable import why_unreadable
from tests import mailkit
from tests.service.mail.parsing.mails import mail_of, typed_in

SIGNED = Path(mailkit.__file__).with_name("smime-opaque.eml").read_bytes()
# BER with open lengths, up to the first chunk of the content, as Outlook streams it.
STREAMED = bytes.fromhex("3080 06092a864886f70d010702 a080 3080 020101 3100 3080 06092a864886f70d010701 a080 2480")


def mixed(*parts):
    return mail_of("".join(f"--b\n{part}\n" for part in parts) + "--b--\n", "multipart/mixed; boundary=b")


def test_an_opaque_signature_is_opened_also_below_a_gateways_wrapper():
    assert typed_in(SIGNED) == "road B2.3\nend"
    assert typed_in(mixed(SIGNED.decode())) == "road B2.3\nend"


def test_signed_content_in_chunks_is_joined_and_half_of_it_is_not_read():
    cms = STREAMED + b"\x04\x04\r\nro" + b"\x04\x81\x07ll\r\nend"
    assert typed_in(mail_of(cms + b"\0\0", "application/x-pkcs7-mime")) == "roll\nend"
    assert typed_in(mail_of(cms[:-1], "application/x-pkcs7-mime")) == ""


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (mail_of("x", "application/ms-tnef"), "winmail.dat"),
        (mixed("\n", 'Content-Type: application/octet-stream; name="WINMAIL.DAT"\n\nx'), "winmail.dat"),
        (mail_of("x", "application/pkcs7-mime; smime-type=enveloped-data"), "encrypted"),
        (mail_of("x", "multipart/encrypted"), "encrypted"),
        (mail_of("-----BEGIN PGP MESSAGE-----\n\nx"), "encrypted"),
        (mixed("\n", "Content-Type: image/png\n\nx"), "attachments"),
        (mixed("\nend", "Content-Type: application/ms-tnef\n\nx"), None),
        (mixed("\n> end", "Content-Type: image/png\n\nx"), None),
        (mail_of(""), None),
        (SIGNED, None),
    ],
)
def test_a_mail_without_readable_text_has_its_cause_named(raw, cause):
    why = why_unreadable(parse_mail(raw), typed_in(raw))
    assert cause in str(why) if cause else why is None
