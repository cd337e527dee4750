"""Weights in llama.cpp's format Q4_K, which the gguf package can read and not write.

It is the size of Q4_0, loses less, and is a fifth faster to read a prompt with. A block of 256
weights has 8 groups. In each, a weight is `step * level - floor`, with a level from 0 to 15.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Bytes = NDArray[np.uint8]

GROUPS, GROUP = 8, 32
TOP_LEVEL, TOP_FACTOR = 15, 63
REFITS = 2
ROWS_AT_ONCE = 32
"""So few stay in the processor's cache."""


def quantize(weights: Floats) -> Bytes:
    """A matrix whose rows are whole blocks, as rows of bytes."""
    starts = range(0, len(weights), ROWS_AT_ONCE)
    parts = [_blocks(weights[at : at + ROWS_AT_ONCE].reshape(-1, GROUPS, GROUP)) for at in starts]
    return np.concatenate(parts).reshape(len(weights), -1)


def _blocks(weights: Floats) -> Bytes:
    floor = np.maximum(-weights.min(2), 0)
    step = (weights.max(2) + floor) / TOP_LEVEL
    mean = weights.mean(2)
    for _ in range(REFITS):  # by least squares, to the levels that the last fit gave
        levels = _levels(weights, step, floor)
        middle = levels.mean(2)
        levels -= middle[..., None]
        spread = np.einsum("bgw,bgw->bg", levels, levels)
        slope = np.einsum("bgw,bgw->bg", levels, weights)
        step = np.divide(slope, spread, out=step, where=spread > 0)
        floor = np.maximum(step * middle - mean, 0)
    (step_unit, steps), (floor_unit, floors) = _in_six_bits(step), _in_six_bits(floor)
    stored = step_unit.astype(np.float32) * steps, floor_unit.astype(np.float32) * floors
    pairs = _levels(weights, *stored).astype(np.uint8).reshape(-1, GROUPS // 2, 2, GROUP)
    fields = (
        step_unit.view(np.uint8),
        floor_unit.view(np.uint8),
        steps[:, :4] | (steps[:, 4:] >> 4 << 6),
        floors[:, :4] | (floors[:, 4:] >> 4 << 6),
        (steps[:, 4:] & 15) | (floors[:, 4:] << 4),
        (pairs[:, :, 0] | (pairs[:, :, 1] << 4)).reshape(len(pairs), -1),
    )
    return np.concatenate(fields, axis=1).astype(np.uint8)


def _levels(weights: Floats, step: Floats, floor: Floats) -> Floats:
    levels: Floats = (weights + floor[..., None]) / np.where(step > 0, step, 1)[..., None]
    return np.clip(np.rint(levels, out=levels), 0, TOP_LEVEL, out=levels)


def _in_six_bits(values: Floats) -> tuple[NDArray[np.float16], Bytes]:
    """For each block a unit, and each of its groups' values as a multiple of that."""
    unit = (values.max(1, keepdims=True) / TOP_FACTOR).astype(np.float16)
    factors = np.rint(values / np.where(unit > 0, unit, 1))
    return unit, np.clip(factors, 0, TOP_FACTOR).astype(np.uint8)
