"""The suite of benchmarks, on stand-ins for the programs. bench/suite must be on the path of modules."""

import json
import tempfile
import unittest
from pathlib import Path

from jobs import Job, Model, Scene
from limits import CARDS, floor_ms
from publish import PAGES, keep, kept_results, rewritten
from results import Results
from runner import Device, Runner

CHECKOUT = Path(__file__).resolve().parents[2]


class Suite(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.results = Results(self.folder / "results.json")

    def test_keeps_going_and_writes_each_result_at_once(self) -> None:
        for name in ("myriad", "shell"):
            (self.folder / name).symlink_to("/bin/sh")
        unbuildable = Scene("bad", (), ("shell", "-c", "exit 1"))
        jobs = [
            Job("a/good", ("shell", "-c", "echo 7")),
            Job("a/fails", ("shell", "-c", "echo the cause >&2; exit 3")),
            Job("a/hangs", ("shell", "-c", "exec sleep 60")),
            Job("a/babbles", ("shell", "-c", "echo words")),
            Job("a/lacks-model", ("shell", Model("gone.glb"))),
            Job("a/lacks-scene", ("shell", "-c", "echo 1"), unbuildable),
            Job("b/last", ("shell", "-c", "cat results.json")),
        ]
        runner = Runner(self.folder, None, self.folder, self.results, Device("0", "card", False), "full", 1)
        runner.run_all(jobs)
        self.assertEqual(runner.failures, ["scene/bad", *(job.name for job in jobs[1:-1])])
        seen_by_last = json.loads(self.results.path.read_text(encoding="utf-8"))["b/last"]["output"]
        self.assertEqual(seen_by_last["a/good"]["output"], 7)
        self.assertIn("the cause", seen_by_last["a/fails"]["error"])
        self.assertIn("gone.glb", seen_by_last["a/lacks-model"]["error"])

    def test_a_failure_keeps_the_earlier_result(self) -> None:
        for outcome in ({"output": 1}, {"error": "no"}, {"output": 2, "sizes": "smoke"}, {"output": 3, "on_cpu": True}):
            self.results.add("a/b", {"on_cpu": False, "sizes": "full", **outcome})
            keep(self.results, self.folder)
        self.assertEqual([kept_results(self.folder, on_cpu).output("a/b") for on_cpu in (False, True)], [1, 3])

    def test_a_floor_is_the_longest_limit(self) -> None:
        view = {
            "width": 3000,
            "height": 1000,
            "instances": 1,
            "drawn_triangles": 197e6,
            "counts": {"covered_pixels": 9},
        }
        for name, ms in (("clear", 0.008), ("raster_early", 1.0), ("cull_early", 0.0069), ("any other", 0.0023)):
            self.assertAlmostEqual(floor_ms(CARDS["H100"], name, view), ms)

    def test_the_docs_show_the_kept_results(self) -> None:
        for page in PAGES:
            self.assertEqual(rewritten(CHECKOUT / page, CHECKOUT), (CHECKOUT / page).read_text(encoding="utf-8"))


if __name__ == "__main__":
    unittest.main()
