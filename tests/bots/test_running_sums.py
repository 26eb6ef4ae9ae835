from random import Random

import pytest

from riad.bots.running_sums import running_sum


@pytest.mark.parametrize("slots", [[], [7], [3, 90], [*range(0, 100, 2)], [*range(10), 15, 40, *range(50, 99, 4), 99]])
def test_a_running_sum_equals_one_made_afresh(slots):
    random = Random(1)
    tables = [{content: float(random.randrange(1000)) for content in range(3)} for _ in slots]
    summed, state = running_sum(slots, tables), [0] * 100
    for _ in range(300):
        state[random.randrange(100)] = random.randrange(3)
        assert summed(state) == sum(table[state[slot]] for slot, table in zip(slots, tables, strict=True))
