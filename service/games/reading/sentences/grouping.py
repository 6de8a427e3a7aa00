"""Gathering the clauses of a reply into requests, questions and talk."""

from dataclasses import dataclass, field, replace

from rules.actions.discards import DISCARD
from rules.actions.gold import GOLD_CHOICE
from service.games.reading.outlook import NO_GAME, WAITING, Outlook
from service.games.reading.sentences.acts import DETAIL, act_of
from service.games.reading.sentences.clauses import Clause, Mood, Sentence
from service.games.reading.sentences.cues import GAME, HEADS, LANDMARKS, SMALL, VERBS
from service.games.reading.sentences.moods import set_moods
from service.games.reading.sentences.pronouns import REACH, with_antecedent
from service.games.reading.sentences.requests import MOVES, Request
from service.games.reading.sentences.standing import is_absence, is_standing_order, take_plan_clauses
from service.games.reading.sentences.trade_talk import revive_answers, revive_trades
from service.games.reading.words.tokens import Words

MOST_SIZE = 1200  # of a reply, in words; a clause counts as a few more
_CLAUSE_SIZE = 5
MOST_CLAUSES = 12  # of one request
MOST_WORDS = 60  # of a clause that may be a move


@dataclass
class Grouping:
    """Takes a reply's sentences in order."""

    outlook: Outlook
    requests: list[Request] = field(default_factory=list)
    idle: list[Request] = field(default_factory=list)  # clauses that are no requests, each with its place among them
    places: list[int] = field(default_factory=list)
    quiet: list[Clause] = field(default_factory=list)  # the latest clauses that asked for nothing
    size: int = 0
    unread: Request | None = None
    addressee: str | None = None
    correction: Clause | None = None  # that waits for what replaces the last request

    def add_strict(self, request: Request) -> None:
        self._settle_correction()
        self.requests.append(request)

    def add(self, sentence: Sentence) -> None:
        self.size += len(sentence.words) + _CLAUSE_SIZE * len(sentence.clauses)
        if self.size > MOST_SIZE:
            self._pass_over(sentence)
            return
        set_moods(sentence)
        self._note_addressee(sentence)
        if self.outlook.stage != NO_GAME:
            if act := _whole_sentence_act(sentence, self.outlook):
                self._add_whole(act, sentence)
                return
            revive_trades(sentence, self.outlook, self.requests[-1] if self.requests else None)
        revive_answers(sentence, self.outlook)
        is_plan = self.outlook.stage != NO_GAME and take_plan_clauses(sentence, self.outlook)
        for clause in sentence.clauses:
            self._add_clause(clause, sentence, is_plan=is_plan)

    def _pass_over(self, sentence: Sentence) -> None:
        """Weighing compares clauses with one another, so only so many are read. A later move is asked about."""
        if sentence.words.has(*GAME) and not self.unread:
            self.unread = Request("unread", sentence.clauses[:1], [sentence], is_doubtful=True, may_be_talk=True)

    def finish(self) -> None:
        self._settle_correction()

    def _note_addressee(self, sentence: Sentence) -> None:
        for clause in sentence.clauses:
            rest = clause.words.without(*SMALL, "seat", "good")
            is_salutation = sentence.start == 0 and len(sentence.words) <= 4 and len(rest) == rest.unknown == 1
            is_salutation &= sentence.words[-1].has("seat")
            seats = clause.words.values("seat")
            if seats and (not rest or is_salutation) and not clause.words.has("owner"):
                self.addressee = seats[0] if len(seats) == 1 and clause.joint != "and" else None
                if clause.joint != "or" and (len(sentence.clauses) > 1 or is_salutation):
                    clause.mood = Mood.COURTESY

    def _add_whole(self, act: str, sentence: Sentence) -> None:
        if act == "away" and self.requests and self.requests[-1].act == act:
            self.requests[-1].clauses += sentence.clauses
            self.requests[-1].sentences.append(sentence)
        else:
            self.requests.append(Request(act, list(sentence.clauses), [sentence], self.addressee))

    def _add_clause(self, clause: Clause, sentence: Sentence, *, is_plan: bool) -> None:
        words = clause.words = with_antecedent(clause, self.quiet[-REACH:])
        act = act_of(words, self.outlook) if len(words) <= MOST_WORDS else None
        request = Request(act or "", [clause], [sentence], self.addressee, is_plan=is_plan and act in (*MOVES, DETAIL))
        request.is_doubtful = request.is_plan and self.outlook.stage != WAITING and not words.has("plan")
        is_quiet = clause.mood is not Mood.LIVE or act is None or words.unknown > request.unknown_allowed
        self.quiet = [*self.quiet[-REACH:], clause] if is_quiet else []
        if self.requests and self._corrects(clause, act):
            self.correction = clause
            if words.has("hint"):
                clause.words = words = words.without("hint") or Words([words[0].tagged(correction="")])
                act = act_of(words, self.outlook)
                request.act = act or ""
            if act in (None, "answer") and not words.has("yes", "accept", "decline"):
                return
        if clause.mood is not Mood.LIVE or act is None or words[0].has("before"):
            self.idle.append(request)
            self.places.append(len(self.requests))
        elif self.correction:
            self._replace_last(request)
        elif not (self.requests and self._joins_last(request)):
            self.requests.append(request)

    def _corrects(self, clause: Clause, act: str | None) -> bool:
        words = clause.words
        if any(action.type == "stop" for action in self.requests[-1].strict):
            return False
        if words.has("correction", "hint"):
            return True
        if words.has("sorry") and words.has("place") and act == DETAIL:
            return True
        is_bare_no = words.has("no") and not words.without("no", *SMALL)
        if is_bare_no and not self.outlook.offers and self.requests[-1].act != "answer":
            return True
        return (
            words[0].has("rather")
            and self.requests[-1].act != "cards"
            and self.requests[-1].act != "answer"
            and clause.mood is Mood.LIVE
        )

    def _replace_last(self, request: Request) -> None:
        """`city b2.4, no wait, b4.4`."""
        assert self.correction is not None
        last = self.requests[-1]
        is_outright = not self.correction.words.has("rather") and not request.words.has("also", "more")
        self.correction = None
        if request.act == DETAIL:
            head = Clause(last.words.having(*HEADS, *VERBS), "start")
            self.requests[-1] = replace(last, clauses=[head, *request.clauses], strict=())
            self.requests[-1].sentences += request.sentences
        elif (is_outright and request.act != "end") or (
            request.act == last.act and request.act in ("pick", "cards", "figure")
        ):
            self.requests[-1] = request
            if len(self.requests) > 1 or request.act != last.act:
                request.doubt()  # it may take back more than the last, or something else
        else:
            last.doubt(may_be_talk=True)
            self.requests.append(request)

    def _settle_correction(self) -> None:
        if self.correction and self.requests and (self.correction.words.has("correction", "no")):
            self.requests[-1].doubt(may_be_talk=True)
        self.correction = None

    def _joins_last(self, request: Request) -> bool:
        last, clause = self.requests[-1], request.clauses[0]
        if last.strict or len(last.clauses) >= MOST_CLAUSES or len(last.alternatives) >= MOST_CLAUSES:
            return False
        is_near = last.sentences[-1] is request.sentences[0]
        if clause.joint == "or" and request.act != DETAIL and not (request.act == last.act in ("cards", "pick")):
            last.alternatives.append(request)
            return True
        is_loose = last.act == DETAIL and (last.words.unknown > last.words.has("place") or not is_near)
        is_a_hex = self.outlook.is_open("robber") and last.words.unknown <= last.unknown_allowed
        if is_loose and request.act != "play" and not (is_a_hex and last.words.has(*LANDMARKS)):
            return False
        if last.act in (DETAIL, "cards") and is_near and "monopoly" in request.words.values("development"):
            last.act = "play"  # "your bricks, please: monopoly"
        elif last.act == DETAIL and is_near and _takes_details_before(request):
            last.act = request.act
        elif request.act == DETAIL and last.act == "build" and _is_another(clause, last):
            head = Clause(last.words.having("piece", "upgrade", "build"), "start")
            request.act, request.clauses = "build", [head, clause]
            return False
        elif not self._completes(last, request, is_near=is_near):
            return False
        last.clauses.append(clause)
        last.sentences += [] if is_near else request.sentences
        last.addressee = request.addressee or last.addressee
        return True

    def _completes(self, last: Request, request: Request, *, is_near: bool) -> bool:
        words = request.words
        if words.unknown > max(1, len(words) // 3) and not words.has("place"):
            return False
        if last.act == "play":
            return _completes_card(last, request)
        if last.act in ("figure", DETAIL) and request.act in ("figure", DETAIL, "buy", "cards"):
            return request.act in ("figure", DETAIL) or not words.has("buy", "deck", "trade", "bank", "for", "offer")
        if last.act == "cards" and request.act in ("cards", DETAIL):
            return self.outlook.stage in (DISCARD, GOLD_CHOICE) or not _is_another_trade(last, request)
        if last.act == "pick" and words.unknown > 0:
            return False
        if last.act == "pick" and request.clauses[0].joint != "but":
            return request.act in ("pick", DETAIL) and (is_near or request.act == "pick")
        is_a_list = (
            request.clauses[0].joint == "and"
            and Words(words[:2]).has("number", "resource")
            and not words[0].has("piece")
        )
        if last.act == request.act == "build" and is_a_list and Words([*last.words, *words]).has("upgrade", "make"):
            is_cut_off = last.words[-1].has("number", "resource") and words.has("make", "to")
            if last.words[-1].has("number") and words[0].has("number") and words.values("piece") == ["settlement"]:
                return not last.words.has("piece")  # "upgrade the 8 and 9 settlement"
            return is_cut_off and words.values("piece") == ["city"] and "city" not in last.words.values("piece")
        if last.act == request.act == "build" and request.clauses[0].joint in ("pause", ""):
            is_upgrade = "city" in last.words.values("piece") or last.words.has("upgrade")
            return is_upgrade and not last.words.has(*LANDMARKS) and words.has("the", "my", "this", "same", "upgrade")
        if request.act != DETAIL:
            return False
        if last.act == "answer" and not last.words.without("ok", *SMALL):
            return False
        if last.act == "answer":
            return is_near and bool(self.outlook.offers) and not words.has("place")
        return last.act == "build" and words.has(*LANDMARKS) and (is_near or not last.words.has(*LANDMARKS))


def _whole_sentence_act(sentence: Sentence, outlook: Outlook) -> str | None:
    if len(sentence.words) > MOST_WORDS:
        return None
    if is_standing_order(sentence, outlook):
        return "order"
    is_alone = outlook.stage == WAITING or not sentence.words.without("away").has(*HEADS)
    return "away" if is_absence(sentence) and is_alone and not sentence.words.has("place", "build", "upgrade") else None


def _takes_details_before(request: Request) -> bool:
    """`On the 6 wood, a city.`"""
    if request.act == "build":
        is_its_rest = request.clauses[0].joint == "and" and request.words[0].has(*LANDMARKS)
        return is_its_rest or (
            not Words(each for each in request.words if each.cues.get("number") != "1").has(*LANDMARKS)
            and request.clauses[0].joint == "pause"
        )
    return request.act in ("figure", "cards", "answer")


def _completes_card(last: Request, request: Request) -> bool:
    cards, words = last.words.values("development"), request.words
    if not cards and request.act == "play":
        return True  # "I play a card: the knight"
    if cards == ["knight"]:
        return (
            request.act in ("figure", DETAIL) and last.words.has(*LANDMARKS, "seat") and not words.has("robber", "word")
        )
    if cards == ["roads"]:
        return request.act == DETAIL
    if not {"plenty", "monopoly"} & set(cards) or words.has("trade", "bank", "offer"):
        return False
    return request.act in (DETAIL, "cards") and not (words.has("for") and len(words.values("resource")) > 1)


def _is_another(clause: Clause, last: Request) -> bool:
    """`a road to the 6 and another between the 8 and the 9`."""
    if not last.words.has(*LANDMARKS) or clause.joint not in ("and", "then", "pause"):
        return False
    if clause.words.has("more", "also") or (clause.words.has("between") and last.words.has("between")):
        return not last.words.has("place") or not clause.words.has("place")
    return False


def _is_another_trade(last: Request, request: Request) -> bool:
    is_whole = len(last.words.values("resource")) > 1 and last.words.has("for", "ratio", "give", "outgoing")
    words = request.words
    if last.words.has("myself", "keep") and len(words.values("resource")) > 1:
        return True
    if request.clauses[0].joint == "then" and is_whole:
        return True
    return is_whole and words.has("for", "ratio", "trade", "offer") and len(words.values("resource")) > 1
