import inspect
import re
from random import Random

import pytest

from takkart.bots import features
from takkart.bots.network import PARTS, Network, tuned_weights


def test_the_packed_network_equals_plain_arithmetic():
    weights, rng = tuned_weights(), Random(0)
    network = Network(weights)
    for _ in range(20):
        values = {name: rng.randint(-PARTS, 6 * PARTS) / PARTS for name in weights.hidden}
        plain = sum(
            max(0, sum(value * weights.hidden[name][unit] for name, value in values.items())) * out
            for unit, out in enumerate(weights.output)
        )
        assert network.log_odds(network.feed(values)) == pytest.approx(plain / PARTS**2)


def test_every_feature_has_weights_however_seldom_it_comes_up():
    words = set(re.findall(r'"(\w+)"', inspect.getsource(features)))
    assert words - {"play", "owing"} == set(tuned_weights().hidden)
