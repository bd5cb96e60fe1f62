"""The stream of `java.util.Random`, so that a seed gives the network that Weka would build."""

import numpy as np

MULTIPLIER, INCREMENT, MASK = 0x5DEECE66D, 0xB, 2**48 - 1


class JavaRandom:
    def __init__(self, seed: int) -> None:
        self._state = (seed ^ MULTIPLIER) & MASK

    def next_int(self, bound: int) -> int:
        while True:
            self._state = (self._state * MULTIPLIER + INCREMENT) & MASK
            bits = self._state >> 17
            if bound & (bound - 1) == 0:
                return bound * bits >> 31
            if bits - bits % bound + bound <= 2**31:
                return bits % bound

    def doubles(self, count: int) -> np.ndarray:
        """`nextDouble`, many times. All states follow from powers of the multiplier."""
        powers = np.cumprod(np.full(2 * count, MULTIPLIER, np.uint64))
        states = (powers * self._state + (np.cumsum(powers) - powers + 1) * INCREMENT) & MASK
        self._state = int(states[-1])
        return ((states[::2] >> 22 << 27) + (states[1::2] >> 21)) / 2**53

    def shuffled(self, count: int) -> np.ndarray:
        order = list(range(count))
        for last in range(count - 1, 0, -1):
            other = self.next_int(last + 1)
            order[last], order[other] = order[other], order[last]
        return np.array(order)
