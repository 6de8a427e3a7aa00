"""The words in which servers say why a mail failed.

They are matched against `comparable` text: lower case, no accents, no addresses, and single spaces for punctuation.
Every gap in a pattern is bounded, so matching takes time in proportion to the text.
"""

import re
import unicodedata

_ACCENT = re.compile("[\u0300-\u036f]")
_APOSTROPHE = re.compile("['’]")
_LINK_OR_ADDRESS = re.compile(r"https?://[!-~]++|(?<![a-z0-9.+=@-])[a-z0-9._+=-]++@[a-z0-9._-]++")
_HOST = re.compile(r"(?<![a-z0-9.-])(?:[a-z0-9-]{1,63}+\.){1,8}[a-z]{2,3}+(?![a-z0-9]|\.[a-z])")
_NOT_A_WORD = re.compile(r"[\W\d_]+")


def comparable(text: str) -> str:
    """An address may hold any word, as spam@example.org does."""
    plain = _APOSTROPHE.sub("", _without_accents(text).casefold())
    return _NOT_A_WORD.sub(" ", _HOST.sub(" ", _LINK_OR_ADDRESS.sub(" ", plain)))


def _without_accents(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", text)))


def _any_of(*lines: str, unspaced: str = "") -> re.Pattern[str]:
    """Each phrase starts a word, and `…` stands for up to four words. `unspaced` is for scripts without spaces."""
    spaced = "|".join(lines).replace(" … ", r" (?:\w{1,30} ){0,4}")
    spaced = re.sub("[äöü]", r"\g<0>e?", spaced)  # as German is written in ASCII
    return re.compile(_without_accents(rf"\b(?:{spaced})" + (f"|{unspaced}" if unspaced else "")))


_RECIPIENT = r"(?:user|recipient|mail ?box|address|addressee|account|alias|local ?part|e ?mail|rcpt)s?(?: ?name| id)?"
_DOMAIN = r"(?:host|domain)(?: ?name)?"
_MISSING = r"(?:(?:does ?not|doesnt|do not|not|no longer) exist|(?:not|(?:couldnt|could not|cannot|cant) be) found)"

# What servers write whatever the cause, though it reads like one.
STOCK = _any_of(
    "return(?:ed|ing) (?:message |mail )?to (?:the )?sender|(?:original|x postfix) sender",
    "(?:may|might) (?:be misspelled or (?:may|might) )?not exist",
    "unknown (?:address )?(?:error|reason)|(?:file|command|certificate|key) (?:was )?not found|(?<!or )ip address",
    "invalid recipients? (?:count|limit|list)",
    "(?:invalid|bad|illegal) e ?mail (?:header|content|format|message|attachment)",
    "(?:common|possible) (?:reasons?|causes?) .{0,400}",
)

OUR_ADDRESS = _any_of(
    "sender(?:s|id)?\\b|mail from|envelope from|from (?:address|header|domain|line)|return path|reverse path",
    "(?:allowed|permitted|authori[sz]ed) to send|send ?as\\b|not owned by|your (?:domain|ip|host|server|network)",
    "helo|ehlo|client host|reverse (?:dns|lookup|host)|rdns|ptr\\b|authenticat|not logged in|auth\\b",
    "relay(?:ing)? (?:access )?(?:denied|not)|your (?:reverse|hostname|(?:e ?mail )?account)",
    "verification failed for|callout",
    "absender|odesílatel|odosielateľ|expéditeur|remitente|mittente|afzender|nadawc|отправител",
)

OUR_SENDING = _any_of(
    r"(?:sending|send|relay|submission|outgoing|outbound|daily|hourly) … (?:limit|quota) … (?:exceed|reach)",
    r"(?:sending|submission|daily|hourly|relay|mails? send|message) (?:\w{1,20} )?(?:limit|quota|rate)",
    "limit for sending",
    r"per (?:hour|day|minute)|rate ?limit|throttl|too (?:many (?!hops)|much mail|fast|quickly)|(?:high a|at a) rate",
    "spam|junk|unsolicited|ube\\b|uce\\b|bulk|abuse|phish|virus|malware|reputation|gr[ae]y ?list",
    "block(?:ed|ing)? ?list|black ?list|deny ?list|banned|dnsbl|rbl\\b|listed (?:at|on|by)|spf\\b|dkim|dmarc",
    "sendelimit|versandlimit|zu viele|sperrliste|příliš mnoho|překročen … (?:limit|počet) … (?:odesl|zpráv)",
    unspaced="迷惑メール|垃圾邮件",
)

# These also stand beside the words for a dead address, as in `rejected: user unknown`.
REFUSED = _any_of(
    "block|polic(?:y|ies)|(?:not|unable to) … relay|content|security",
    "too (?:large|big)|(?:message|mail) size|size limit|tls\\b|starttls|not (?:allowed|permitted|authori[sz]ed)",
    "richtlinie|blockiert|zu gross|blokov|zablokov|příliš velk",
)

FOR_NOW = _any_of(
    "(?:try|retry) … later|temporar|for now|at (?:this|the) (?:time|moment)|currently|found try again|queue too long",
    "später|vorübergehend|zur ?zeit|později|dočasn|plus tard|más tarde|временно",
    unspaced="一時的",
)

# The server is guessing.
PERHAPS = _any_of(
    "or (?:not (?:allowed|authori)|access denied|blocked)",
    "möglicherweise|vielleicht|eventuell|možná|peut être|puede que|возможно",
    unspaced="可能性",
)

MAILBOX_FULL = _any_of(
    r"(?:mail ?box|inbox|mail ?folder|maildir|disk|account|storage) … full\b|full mail ?box|mailboxfull|over ?quota",
    "quota|(?:out of|insufficient|not enough|no) … (?:storage|space|room)|storage (?:allocation|limit)|mail ?box size",
    r"(?:postfach|mailbox) … (?:voll|überfüllt)|speicherplatz|kontingent|schránk\w{1,2} … (?:plná|přeplněn|zaplněn)",
    "plná schránka|kvót|kapacit|bo[iî]te … pleine|buzón … lleno|casella … piena|caixa … cheia|skrzynka … pełna",
    "переполнен",
    unspaced="容量|いっぱい|一杯|已满|已滿",
)

MAILBOX_CLOSED = _any_of(
    r"disabled|suspend|inactive|deactivated|frozen|locked|not active|(?:account|mail ?box) … (?:expired|blocked)",
    "deaktiviert|gesperrt|inaktiv|neaktivní|pozastaven|deaktivov|désactivé|заблокирован",
)

_UNKNOWN = "(?:no such|unknown|non ?existent|unrouteable)"
_GERMAN_RECIPIENT = r"(?:empfänger|benutzer|postfach|adresse|konto)\w{0,8}"
_GERMAN_MISSING = "(?:unbekannt|gibt es nicht|existiert nicht|nicht (?:gefunden|vorhanden|bekannt|existiert))"
_CZECH_RECIPIENT = r"(?:uživatel|příjemce|adres|schránk|účet|používateľ)\w{0,3}"
_CZECH_MISSING = "(?:neexistuje|nenalezen|nebyla? (?:nalezen|rozpozn)|neznám)"

NO_SUCH_ADDRESS = _any_of(
    rf"(?:{_UNKNOWN}|invalid|bad|illegal|not a valid|no valid) (?:\w{{1,12}} )?{_RECIPIENT}\b",
    rf"{_RECIPIENT} … (?:{_MISSING}|unknown\b|not known|not listed|not recogni[sz]ed)",
    f"{_RECIPIENT} … no longer (?:valid|in use|available|on)",
    f"{_RECIPIENT} (?:is )?(?:invalid|not valid|has moved|(?:has been |was )?(?:deleted|removed))",
    f"no {_RECIPIENT} (?:here|found|by|with|of)|no such (?:person|name)|no one (?:of|by) that name",
    f"(?:couldnt|could not|cannot|cant|unable to) (?:find|locate) … {_RECIPIENT}",
    "(?:recip|recipient|exrecip)notfound|nosuchuser|userunknown|wasnt found at|not our (?:customer|user)",
    f"{_GERMAN_RECIPIENT} … {_GERMAN_MISSING}",
    f"(?:unbekannte|ungültige|kein solche|kein)[rs]? (?:e mail )?{_GERMAN_RECIPIENT}",
    f"{_CZECH_RECIPIENT} … {_CZECH_MISSING}",
    rf"(?:neznám|neexistující|neplatn)\w{{0,2}} (?:e mailová )?{_CZECH_RECIPIENT}",
    "(?:utilisateur|destinataire|adresse) … (?:inconnu|introuvable|nexiste pas|invalide)",
    "(?:usuario|destinatario|dirección|buzón|endereço) … (?:desconocid|desconhecid|inexistente|n[oa]o? existe)",
    "(?:utente|destinatario|indirizzo|casella) … (?:sconosciut|inesistente|non esiste)",
    "onbekende (?:gebruiker|ontvanger)|(?:gebruiker|adres|mailbox) … (?:onbekend|bestaat niet)",
    "okänd (?:användare|mottagare)",
    "(?:użytkownik|adres|konto|skrzynka) … nie istnieje|nieznany (?:użytkownik|odbiorca|adresat)|nie ma takiego",
    "(?:пользователь|адрес|ящик) … не (?:найден|существует)|нет такого (?:пользователя|адреса|ящика)",
    unspaced="(?:ユーザー?|アドレス|宛先|あて先).{0,40}(?:見つかりません|存在しません|不明)"
    "|(?:用户|邮箱|地址|收件人).{0,10}不存在",
)

NO_SUCH_DOMAIN = _any_of(
    f"{_DOMAIN} … {_MISSING}|{_DOMAIN} (?:is )?unknown|{_UNKNOWN} (?:mail )?{_DOMAIN}",
    f"nxdomain|null ?mx|(?:couldnt|could not|cannot|unable to) find (?:any |the )?{_DOMAIN}|domainnonexistent",
    f"{_DOMAIN} … (?:does not accept|accepts no) (?:e ?)?mail|find a mail exchanger or ip",
    r"illegal host|domain is not reachable|no mx or a\b|name or service not known",
    f"dom(?:ain|äne|én[ay]|aine|inio) … (?:{_GERMAN_MISSING}|{_CZECH_MISSING}|introuvable|no existe)",
    unspaced="(?:ホスト|ドメイン).{0,20}(?:見つかりません|存在しません)|域名.{0,10}不存在",
)

# Yahoo takes every recipient, and says this only once it has the whole mail.
NO_ACCOUNT = _any_of("user doesnt have an? … account")

# A directory that is out of order says this too.
NOT_FOUND = _any_of(f"{_RECIPIENT} not found")

# A reply code's stock text, which the large providers give for a dead address when they add nothing to it.
UNAVAILABLE = _any_of("mail ?box (?:is )?(?:unavailable|not available)")
OTHER_CAUSE = _any_of("limit|exceed|denied|frequen|busy|wait|again|retry|ip\\b|connections|erneut|noch einmal|znovu")

UNREACHABLE = _any_of(
    "timed? ?out|connection (?:refused|reset)|no route|unreachable|(?:unable to|could not|couldnt) (?:connect|"
    "establish)",
    "network error|servfail|loop|too many hops|hop count|expired|too long|no mx|keine verbindung|zeitüberschreitung",
)

# What tells a bounce in prose from any other automatic answer.
NOT_DELIVERED = _any_of(
    "(?:not|couldnt|cannot|cant|wasnt|unable to|failed to|wasnt able to) (?:be )?deliver|undeliver|did not reach",
    "delivery … (?:fail|error|delayed)|(?:message|mail|post(?:ing)?) … (?:rejected|refused|returned|bounced)",
    "not (?:an? )?(?:member|subscriber)|not allowed to post|only (?:members|subscribers)",
    "nicht … (?:zugestellt|zustellbar|zustellen)|unzustellbar|zustellung … fehlgeschlagen",
    "nedoruč|(?:nelze|nepodařilo|nebyl[oa]?|nemohl[oa]?|nemůže) … doruč",
    "pas … (?:remis|distribué|livré)|non remis|no … (?:entregar|entregado)|non … (?:recapitat|consegnat)",
    "niet … (?:bezorgd|afgeleverd)|nie … dostarcz|не … доставлен",
    unspaced="(?:送信|配信)できません|无法(?:投递|发送)|退信",
)
