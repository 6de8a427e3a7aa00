"""Dropping a signature, whose lines may read like commands: `Help`, `City Hall, B4`."""

import re

from service.mail.parsing.command_lines import is_command, names_a_place
from service.mail.parsing.lines import BodyLine
from service.mail.parsing.wrapping import ends_a_sentence

_DELIMITER = re.compile(r"--|- --|[—–]|-----begin pgp signature-----")
_FOOTER = re.compile(
    r"""[-_=*~─]{3,}
    |(sent\ (from|with|via|using)|get\ outlook|gesendet\ (von|mit|über)|(odesláno|posláno)\ (z|ze|přes|pomocí)
    |envoyé\ (de|depuis)|enviado\ (desde|do)|inviato\ da|verzonden\ (vanaf|met)|wysłane\ z|отправлено\ (с|из))\ .*
    |(von\ meinem|mit\ der|diese\ nachricht\ wurde)\ .*\ gesendet""",
    re.X,
)
# These only ever close a mail.
_CLOSING = re.compile(
    r"""((with\ )?(kind|kindest|best|warm|warmest|many)\ |thanks\ (and|&)\ )?(regards|wishes)|(yours\ )?sincerely
    |yours(\ \w+)?|all\ the\ best|(mit\ )?(\w+\ )?gr(ü|ue)ssen?|gruss|mfg|(bien\ )?(cordialement|à\ vous)|amicalement
    |(un\ )?(cordial\ )?saludos?(\ cordiales)?|atentamente|atenciosamente|cumprimentos|(cordiali\ |distinti\ )?saluti
    |(met\ )?(vriendelijke\ )?groet(en|jes)?|s\ pozdravem|s\ úctou|zdraví|s\ pozdravom|pozdrawiam|z\ poważaniem
    |üdvözlettel|mvh
    |(med\ )?(vänliga?|venlig|vennlig)\ (hälsning(ar)?|hilsen)|(ystävällisin\ )?terveisin|saygılarımla
    |с\ уважением|з\ повагою|よろしくお願い\w*|敬具|此致|祝好""",
    re.X,
)
# These may as well open one.
_THANKS = re.compile(
    r"""(many\ )?thanks(\ \w+){0,2}|thank\ you|thx|ta|cheers|best|bye|love|see\ you|take\ care|danke|vielen\ dank|lg|vg
    |merci|à\ bientôt|gracias|grazie|ciao|obrigad[oa]|bedankt|díky|děkuji|dzięki|tack|tak|takk|kiitos|спасибо|谢谢""",
    re.X,
)
_NAME_OR_PUNCTUATION = re.compile(r"[,!.，。、/].{0,30}$")


def without_signature(passage: list[BodyLine], *, follows_commands: bool) -> list[BodyLine]:
    """The lines up to the signature. `follows_commands` says whether an earlier passage held any."""
    end = next((at for at, line in enumerate(passage) if _DELIMITER.fullmatch(line.plain)), len(passage))
    passage = passage[:end]
    shown = [(at, line, is_command(line)) for at, line in enumerate(passage) if not line.is_blank]
    last_certain = max((at for at, line, command in shown if command and names_a_place(line)), default=-1)
    for index, (at, line, command) in enumerate(shown):
        _, below, command_below = shown[index + 1] if index + 1 < len(shown) else (at, BodyLine(""), False)
        if not (command or command_below or at < last_certain) and _signs_off(line, below, follows_commands):
            return passage[:at]
        follows_commands = follows_commands or command
    return passage


def _signs_off(line: BodyLine, below: BodyLine, follows_commands: bool) -> bool:
    phrase = _NAME_OR_PUNCTUATION.sub("", line.plain).strip()
    if _CLOSING.fullmatch(phrase):
        return True
    if not follows_commands:
        return False
    if _THANKS.fullmatch(phrase):
        return not (ends_a_sentence(below) and below.plain.count(" ") >= 2)  # a name would follow, not a sentence
    return line.in_signature or bool(_FOOTER.fullmatch(phrase))
