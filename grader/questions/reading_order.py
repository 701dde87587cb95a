"""Orders written answers so that those with like words come one after another."""

import re
import zlib
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_STEM = 5  # letters; it does for endings in English, Hungarian and Russian alike
_DIMENSIONS = 512
_CHAINED = 256  # up to this many are ordered by nearest neighbour; more are halved first

Vectors = NDArray[np.float32]


def similar_together(texts: Sequence[str]) -> list[int]:
    """Return the texts' indices in reading order."""
    return _order(_vectors(texts), np.arange(len(texts))) if texts else []


def _vectors(texts: Sequence[str]) -> Vectors:
    """TF-IDF of word stems, hashed into a fixed width."""
    stems = [{word[:_STEM] for word in re.findall(r"\w+", text.casefold())} for text in texts]
    vectors = np.zeros((len(texts), _DIMENSIONS), np.float32)
    features = {}
    for stem, users in Counter(stem for own in stems for stem in own).items():
        if users > 1:  # a word of one answer joins it to no other
            code = zlib.crc32(stem.encode(errors="replace"))
            weight = np.log((1 + len(texts)) / users)
            features[stem] = (code % _DIMENSIONS, weight if code >> 31 else -weight)
    for vector, own in zip(vectors, stems, strict=True):
        if found := [features[stem] for stem in sorted(own) if stem in features]:
            columns, weights = zip(*found, strict=True)
            vector += np.bincount(columns, weights, _DIMENSIONS)
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return vectors


def _order(vectors: Vectors, indices: NDArray[np.intp]) -> list[int]:
    own = vectors[indices]
    if len(indices) <= _CHAINED:
        return [int(indices[position]) for position in _chain(own @ own.T)]
    own -= own.mean(axis=0)
    direction = own[np.argmax((own * own).sum(axis=1))]
    for _ in range(12):  # power iteration, towards the direction in which the answers differ most
        direction = own.T @ (own @ direction)
        direction /= max(float(np.linalg.norm(direction)), 1e-9)
    along = own @ direction
    ranked = indices[np.argsort(along, kind="stable")]
    cut = int(np.clip((along < 0).sum(), len(indices) // 8, len(indices) * 7 // 8))
    return _order(vectors, ranked[:cut]) + _order(vectors, ranked[cut:])


def _chain(likeness: Vectors) -> list[int]:
    """Start from the most typical, and go on to what is most like the last few."""
    chain = [int(likeness.sum(axis=1).argmax())]
    pull = np.zeros(len(likeness))
    while len(chain) < len(likeness):
        pull = pull / 2 + likeness[chain[-1]]
        pull[chain[-1]] = -np.inf
        chain.append(int(pull.argmax()))
    return chain
