from pathlib import Path

SEEDS = Path(__file__).parent / "seeds"
TARGETS = sorted(source.stem for source in (Path(__file__).parent / "targets").glob("*.cpp"))
