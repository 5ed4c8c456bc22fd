import pytest

from game.reports.reproduction.crossing.calibration import CRASH, LANE, Bin, Forecast, binned, forecasts


def test_forecasts_are_grouped_by_event_and_chance():
    found = [
        Forecast(LANE, 0.08, True),
        Forecast(LANE, 0.12, False),
        Forecast(LANE, 1, True),
        Forecast(CRASH, 0.1, False),
    ]
    assert binned(found) == [Bin(LANE, 2, 0.1, 0.5), Bin(LANE, 1, 1, 1), Bin(CRASH, 1, 0.1, 0)]


def test_what_foresight_calls_likely_in_the_storm_happens_about_that_often():
    found = forecasts("quick+foresight", "storm", 0, 15)
    full = [one for one in binned(found) if one.event == LANE and one.forecasts >= 200]
    assert len(full) >= 4
    assert [one.share for one in full] == pytest.approx([one.chance for one in full], abs=0.05)
    tried = [forecast for forecast in found if forecast.event == CRASH]
    assert len(tried) >= 50
    assert sum(one.happened for one in tried) == pytest.approx(sum(one.chance for one in tried), rel=0.6)
