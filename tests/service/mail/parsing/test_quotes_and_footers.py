import pytest

from service.mail.marker import MARKER, MARKERS
from tests.service.mail.parsing.mails import mail_of, typed_in

WROTE = "On 3 Mar 2026, at 09:14, Seapost <play@seapost.example> wrote:"
QUOTE = f"{WROTE}\n> {MARKER}\n> Your turn."
CITED = f'<blockquote type="cite">{MARKER}<br>buy card</blockquote>'


@pytest.mark.parametrize(
    "html",
    [
        '<blockquote style="margin:0 0 0 40px;border:none">roll</blockquote>end',
        '<blockquote class="webkit-indent-blockquote">roll</blockquote>end',
        f'<blockquote style="border:medium none"><blockquote style="border:0">roll</blockquote>end</blockquote>{CITED}',
        f'{CITED}<blockquote style="border:none">roll</blockquote>end',
        f"<blockquote>roll</blockquote>end{CITED}",
        f'<blockquote style="border:none">{MARKER}<br>buy card</blockquote>roll<br>end',
        '<blockquote style="border:none;border-left:solid blue 1pt">buy card</blockquote>roll<br>end',
        f"roll<br>end<blockquote>buy card{CITED}</blockquote>",
        f"<blockquote>{MARKER}</blockquote>roll<blockquote>buy card</blockquote>end",
    ],
)
def test_an_indent_is_read_and_a_quote_is_not(html):
    assert typed_in(mail_of(html, "text/html")) == "roll\nend"


@pytest.mark.parametrize(
    "body",
    [
        "roll\n\nViele Grüße\nRobin\n\n{quote}\n\nStop\nund denken Sie an die Umwelt",
        "roll\n\n{quote}\n\nStop\nThink before you print.",
        "roll\n\n{quote}\n\nTruhlářství Příklad s.r.o.\nHelp",
        "roll\n\n{quote}\n\nSay hello at our fair\nwww.example.org",
        "roll\n\n{quote}\n\nExample Joinery\nSay hello at our fair",
        "{quote}\n\nroll\n\nBeispiel GmbH\nStop",
        "roll\n\nThis mail is confidential.\nStop",
    ],
)
def test_a_footer_is_dropped(body):
    assert typed_in(mail_of(body.format(quote=QUOTE))) == "roll"


@pytest.mark.parametrize(
    "below",
    [
        "end",
        "stop",
        "say good luck",
        "and then I am done",
        "One more thing:\nend",
        "a ještě\ncestu na C4.3",
        "Konec\nRobin",
        "say see www.example.org",
    ],
)
def test_an_afterthought_below_the_quote_is_read(below):
    assert typed_in(mail_of(f"roll\n\n{QUOTE}\n\n{below}")) == f"roll\n{below}"


@pytest.mark.parametrize(
    "below",
    [
        "Konec",
        "a ještě kup kartu",
        "Koupím si kartu a končím.",
        "Karte kaufen",
        "Ach ja, und dann beende ich meinen Zug.",
        "Oh, and buy a card",
        "P.S. Hezké svátky všem",
        "PS: Ich bin morgen nicht da",
        "vyměň 4 dřeva za rudu\nkup kartu\nzahraj rytíře\nkonec",
    ],
)
@pytest.mark.parametrize("footer", ["", "\n\nBeispiel GmbH\nwww.example.org"])
def test_an_afterthought_in_plain_words_is_read_even_after_a_goodbye(below, footer):
    assert typed_in(mail_of(f"roll\n\nS pozdravem\nRobin\n\n{QUOTE}\n\n{below}{footer}")) == f"roll\n{below}"


@pytest.mark.parametrize(
    "slogan",
    [
        "Road Safety Officer",
        "We build bridges for tomorrow's mobility",
        "Stavíme rodinné domy na klíč",
        "Jetzt günstig Gartenmöbel kaufen",
        "Buy it now at www.example.org",
        "P.S. Get your free mailbox at https://example.org",
    ],
)
def test_a_slogan_below_the_quote_is_no_afterthought(slogan):
    assert typed_in(mail_of(f"roll\n\nKind regards\nRobin\n\n{QUOTE}\n\n{slogan}")) == "roll"


ATTRIBUTIONS = [
    WROTE,
    WROTE.removesuffix(":"),
    "Am 03.03.2026 um 09:14 schrieb Seapost <play@seapost.example>",
    "Dne 3. 3. 2026 9:14 Seapost napsal(a)",
    "2026-03-03 9:14 GMT+01:00 Seapost <play@seapost.example>",
]


@pytest.mark.parametrize("attribution", ATTRIBUTIONS)
@pytest.mark.parametrize("typed", ["roll\nend", "I will build a city on my 6 wood.", "Koupím si kartu a končím."])
def test_text_under_a_leftover_attribution_is_read(attribution, typed):
    assert typed_in(mail_of(f"{attribution}\n\n{typed}\n\nVon meinem Telefon gesendet")).startswith(typed)


@pytest.mark.parametrize("attribution", ATTRIBUTIONS)
@pytest.mark.parametrize("ours", ["It is your turn now.", "Du bist jetzt am Zug.", "Teď jsi na tahu ty."])
@pytest.mark.parametrize("typed", ["", "roll", "hoď"])
def test_an_unmarked_quote_without_our_first_line_is_dropped(attribution, ours, typed):
    assert typed_in(mail_of(f"{typed}\n\n{attribution}\n\n{ours}\nend")) == typed


@pytest.mark.parametrize(
    "marker", [*MARKERS, "Sve prikazy pis nad\ntento radek.", "Schreib deine Befehle ?ber diese Zeile."]
)
def test_our_first_line_is_known_in_every_language_even_without_its_accents(marker):
    assert typed_in(mail_of(f"roll\n\n{marker}\nend")) == "roll"


@pytest.mark.parametrize("text", ["say the deal is\nconfidential", "Look at https://example.org\nand then I am done"])
def test_a_persons_own_paragraph_is_no_footer(text):
    assert typed_in(mail_of(f"roll\n\n{text}")) == f"roll\n{text}"
