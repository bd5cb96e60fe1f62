"""The stream of `java.util.Random`, so that a seed gives the network that Weka would build."""

import numpy as np

MULTIPLIER = 0x5DEECE66D
INCREMENT = 0xB
STATE_BITS = 48
MASK = 2**STATE_BITS - 1


class JavaRandom:
    """A linear congruential generator. Each draw is the top bits of the next state."""

    def __init__(self, seed: int) -> None:
        self._state = (seed ^ MULTIPLIER) & MASK

    def next_int(self, bound: int) -> int:
        """`nextInt`: a whole number from 0 to `bound` - 1."""
        is_power_of_two = bound & (bound - 1) == 0
        while True:
            self._state = (self._state * MULTIPLIER + INCREMENT) & MASK
            bits = self._state >> (STATE_BITS - 31)
            if is_power_of_two:
                return (bound * bits) >> 31
            # A draw in the last, partial run of `bound` numbers would favour the low ones.
            run_start = bits - bits % bound
            if run_start + bound <= 2**31:
                return bits % bound

    def doubles(self, count: int) -> np.ndarray:
        """`nextDouble`, `count` times: 26 bits of one state and 27 of the next."""
        # With multiplier m, n steps give state * m**n + increment * (1 + m + ... + m**(n - 1)).
        powers = np.cumprod(np.full(2 * count, MULTIPLIER, np.uint64))
        sums_of_lower_powers = np.cumsum(powers) - powers + 1
        states = (powers * self._state + sums_of_lower_powers * INCREMENT) & MASK
        self._state = int(states[-1])
        high = states[::2] >> (STATE_BITS - 26)
        low = states[1::2] >> (STATE_BITS - 27)
        return ((high << 27) + low) / 2**53

    def shuffled(self, count: int) -> np.ndarray:
        """The order into which Weka shuffles `count` rows."""
        order = list(range(count))
        for last in range(count - 1, 0, -1):
            other = self.next_int(last + 1)
            order[last], order[other] = order[other], order[last]
        return np.array(order)
