"""Every `test` line of the shipped rules, and the project's own suites."""

from pathlib import Path

import pytest

from anuvad.tools import suites

SUITES = sorted((Path(__file__).parent / "suites").glob("*.tsv"))


def test_every_rule_has_an_example(translator):
    assert [rule.name for rule in translator().resources.rules.rules if not rule.examples] == []


def test_every_rule_fires_on_its_examples_and_they_come_out_right(translator):
    results = list(suites.run_examples(translator()))
    assert not any(result.failure for result in results), "\n".join(suites.summary(results))


@pytest.mark.parametrize("engine", ["transfer", "interlingua"])
def test_the_divergence_suite_does_not_fall_back(translator, engine):
    results = suites.run(translator(engine=engine), SUITES)
    assert sum(not result.failure for result in results) >= 0.92 * len(results)
