import re
from pathlib import Path

PAGE = Path(__file__).parents[3] / "docs" / "guard.md"


def test_the_examples_run_one_after_the_other(tmp_path, monkeypatch, capsys):
    """The one that is marked `py` needs Stable-Baselines3, and is left out."""
    monkeypatch.chdir(tmp_path)
    exec("\n".join(re.findall("```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)), {})
    assert "Its risk is" in capsys.readouterr().out
    assert (tmp_path / "cliff.guard").exists()
