"""Every `test` line of the shipped rules."""

import pytest

from anuvad.resources import Resources
from rbmt.rules.compiler import compile_rules

RULES = compile_rules(Resources().sources("grammars/**/*.rules")).rules


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_the_rule_fires_on_its_examples_and_they_come_out_right(rule, translator):
    assert rule.examples, f"{rule.origin} has no test"
    for english, hindi, options in rule.examples:
        settings = dict(option.removeprefix("--").split("=") for option in options)
        [paragraph] = translator(**settings).paragraphs(english, trace=True)
        assert paragraph.hindi == hindi, rule.origin
        assert rule.name in [fired.name for s in paragraph.sentences for fired, _ in s.rules]
