from evals.replay import replay
from tests.support.shared import real_guide


def test_the_recorded_calls_find_all_ten_answers(install):
    install.configure(OFFLINE="true")
    install.sync("--from-file", real_guide("9.1.3"))
    outcomes = replay(install.stdio().shake_hands())
    assert len(outcomes) == 10
    assert [outcome for outcome in outcomes if not outcome.passed] == []
