"""Fitting weights so that, of the paths through each reply, those that give its label become likely."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

from service.games.reading.meanings.meaning import Evidence

Vector = NDArray[np.float64]


class LabelledPath(NamedTuple):
    evidence: Sequence[Evidence]
    target: int | None  # which of the right readings it gives; a reply that must be asked about has several


@dataclass
class Examples:
    """Paths as sparse matrices: a path is a sum of evidence, and evidence is a sum of weights."""

    columns: dict[tuple[str, str], int] = field(default_factory=dict)  # by role and feature
    evidence_columns: "array[int]" = field(default_factory=lambda: array("i"))
    evidence_starts: list[int] = field(default_factory=lambda: [0])
    path_evidence: "array[int]" = field(default_factory=lambda: array("i"))
    path_starts: list[int] = field(default_factory=lambda: [0])
    reply_of_path: list[int] = field(default_factory=list)
    target_of_path: list[int] = field(default_factory=list)  # -1 for a wrong one
    target_shares: list[float] = field(default_factory=list)
    replies: int = 0

    def add(self, paths: Sequence[LabelledPath]) -> None:
        rows: dict[Evidence, int] = {}
        targets = sorted({path.target for path in paths if path.target is not None})
        for path in paths:
            for evidence in path.evidence:
                if evidence not in rows:
                    rows[evidence] = self._add_evidence(evidence)
                self.path_evidence.append(rows[evidence])
            self.path_starts.append(len(self.path_evidence))
            self.reply_of_path.append(self.replies)
            first = len(self.target_shares)
            self.target_of_path.append(-1 if path.target is None else first + targets.index(path.target))
        self.target_shares += [1 / len(targets)] * len(targets)
        self.replies += 1

    def _add_evidence(self, evidence: Evidence) -> int:
        columns, role = self.columns, evidence.role
        self.evidence_columns.extend([columns.setdefault((role, each), len(columns)) for each in evidence.features])
        self.evidence_starts.append(len(self.evidence_columns))
        return len(self.evidence_starts) - 2


class Problem:
    def __init__(self, parts: Sequence[Examples]) -> None:
        self.names = sorted({name for part in parts for name in part.columns})
        number = {name: at for at, name in enumerate(self.names)}
        evidence, paths, replies, targets = [], [], [], []
        first_reply = first_target = 0
        for part in parts:
            renumbered = np.array([number[name] for name in part.columns], dtype=np.int32)
            evidence.append(_matrix(renumbered[part.evidence_columns], part.evidence_starts, len(self.names)))
            paths.append(_matrix(np.array(part.path_evidence), part.path_starts, len(part.evidence_starts) - 1))
            replies.append(np.array(part.reply_of_path) + first_reply)
            own = np.array(part.target_of_path)
            targets.append(np.where(own < 0, -1, own + first_target))
            first_reply, first_target = first_reply + part.replies, first_target + len(part.target_shares)
        self.evidence, self.paths = sparse.vstack(evidence, "csr"), sparse.block_diag(paths, "csr")
        self.reply, self.target = np.concatenate(replies), np.concatenate(targets)
        self.shares = np.concatenate([part.target_shares for part in parts])

    def keep(self, is_kept: NDArray[np.bool_]) -> None:
        self.names = [name for name, keep in zip(self.names, is_kept, strict=True) if keep]
        self.evidence = self.evidence[:, is_kept]

    def uses(self) -> Vector:
        """How much evidence holds each weight."""
        return np.asarray(self.evidence.sum(axis=0)).ravel()

    def fitted(self, start: Vector, spreads: Vector, rounds: int) -> Vector:
        """The likeliest weights, if each is expected to lie within its spread of zero."""
        scale = 1 / np.sqrt(1 / spreads**2 + self.uses() / 100)  # so that common and rare features settle alike

        def loss(scaled: Vector) -> tuple[float, Vector]:
            weights = scaled * scale
            value, slope = self._loss(weights)
            return value + float(np.sum((weights / spreads) ** 2)) / 2, (slope + weights / spreads**2) * scale

        found = optimize.minimize(loss, start / scale, jac=True, method="L-BFGS-B", options={"maxiter": rounds})
        return np.asarray(found.x * scale)

    def _loss(self, weights: Vector) -> tuple[float, Vector]:
        scores = self.paths @ (self.evidence @ weights)
        is_right = self.target >= 0
        totals, chances = _softmax(scores, self.reply)
        right_totals, right_chances = _softmax(scores[is_right], self.target[is_right])
        chances[is_right] -= right_chances * self.shares[self.target[is_right]]
        return float(totals.sum() - right_totals @ self.shares), (chances @ self.paths) @ self.evidence


def _matrix(columns: NDArray[np.int32], starts: Iterable[int], width: int) -> sparse.csr_array:
    pointers = np.array(list(starts))
    return sparse.csr_array((np.ones(len(columns)), columns, pointers), shape=(len(pointers) - 1, width))


def _softmax(scores: Vector, groups: NDArray[np.int64]) -> tuple[Vector, Vector]:
    """The logarithm of each group's total, and each score's share of its group."""
    highest = np.full(groups.max() + 1, -np.inf)
    np.maximum.at(highest, groups, scores)
    raised = np.exp(scores - highest[groups])
    totals = np.bincount(groups, raised)
    return highest + np.log(totals), raised / totals[groups]
