"""The list of benchmarks. docs/performance.md says what each is for."""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from jobs import Command, Job, Model, Scene, Sizes

GRACES = Model("three_graces_425k.glb")
HELMET = Model("DamagedHelmet.glb")
PORSCHE = Model("porsche_911_draco.glb")
APARTMENT = Model("apartment.glb")
TEXTURED = (
    HELMET,
    Model("coffee_cart.glb"),
    PORSCHE,
    Model("terrarium_bots.glb"),
    Model("tree_stump.glb"),
    Model("mech_george.glb"),
)

FIELD_CAMERAS = "--cameras close,ground,aerial"
FOREST_CAMERAS = "--cameras ground,close,aerial"
HANGAR_CAMERAS = "--cameras hero,portrait,gallery"
ORBIT = "--orbit 15"
# The ordinary renderer has neither paint nor wind.
PLAIN = "--no-liveries --wind 0,0"
# With these, only Myriad's own cache of pipelines can save a start from compiling.
NO_DRIVER_CACHE = {"__GL_SHADER_DISK_CACHE": "0", "MESA_SHADER_CACHE_DISABLE": "true"}

# In the order in which they are timed: the slowest and least certain last.
GROUPS = (
    "field",
    "million",
    "models",
    "city",
    "shore",
    "paint",
    "mechs",
    "hangar",
    "lights",
    "forest",
    "start",
    "collision",
    "animation",
    "popping",
    "hardware",
    "pictures",
    "ordinary",
)


def words(text: str) -> Command:
    return tuple(text.split())


def ignore_output(_: str) -> None:
    return None


def parse_collision(text: str) -> list[dict[str, str | float]]:
    lines = re.findall(r"^(.+): median ([\d.]+) ms, most ([\d.]+) ms, of \d+ frames; (.+)$", text, re.MULTILINE)
    if not lines:
        raise ValueError("it printed no times")
    return [{"what": what, "median_ms": float(a), "most_ms": float(b), "outcome": rest} for what, a, b, rest in lines]


def parse_animation(text: str) -> dict[str, object]:
    times = {threads: float(ms) for threads, ms in re.findall(r"^ *(\d+) +([\d.]+) +[\d.]+$", text, re.MULTILINE)}
    if not times:
        raise ValueError("it printed no times")
    return {"what": text.splitlines()[0], "ms_by_threads": times}


def make_scans(name: str, side: int) -> Scene:
    script = str(Path(__file__).resolve().with_name("scans.py"))
    return Scene(name, (f"{name}.glb",), (sys.executable, script, f"{name}.glb", str(side), GRACES))


def make_demo(name: str, size: float) -> Scene:
    return Scene(name, words(f"demo:{name} --demo-size {size:g}"))


class Plan:
    """Has a method for each group, which gives its jobs."""

    def __init__(self, sizes: Sizes, device: str, on_cpu: bool, out: Path) -> None:
        self.sizes = sizes
        self.device = device
        self.on_cpu = on_cpu
        self.out = out
        self.scans = make_scans("field", sizes.scans_a_side)
        self.many_scans = make_scans("million", sizes.million_a_side)
        build_models = ("myriad_bench_field", "paint.myr", str(sizes.models_a_side), *TEXTURED)
        self.textured = Scene("paint", ("paint.myr",), build_models)
        self.city_scene = make_demo("city", sizes.city)
        self.mechs_scene = make_demo("mechs", sizes.mechs)
        self.hangar_scene = make_demo("hangar", sizes.hangar)
        self.forest_scene = make_demo("forest", sizes.forest)
        self.parade = f"--demo-count {sizes.mech_count}"
        self.against_finer = f"--compare {sizes.truth_error}" if sizes.truth_error else ""
        self.against_source = "--compare reference" if sizes.truth_error else ""

    def jobs(self, groups: list[str]) -> list[Job]:
        return [job for group in GROUPS if group in groups for job in getattr(self, group)()]

    def myriad(self, verb: str, scene: Scene, options: str) -> Command:
        return ("myriad", verb, *scene.arguments, *words(options), "--device", self.device)

    def bench(self, name: str, scene: Scene, options: str, look: str = "", frames: int = 0, view: str = "") -> Job:
        """`look` has the options that decide which shaders it needs."""
        frames = frames or (self.sizes.ordinary_frames if "--reference" in options else self.sizes.frames)
        size = f"--size {view or self.sizes.view} --frames {frames}"
        rehearsal = self.myriad("bench", scene, f"{look} --size 64x36 --frames 1")
        return Job(name, self.myriad("bench", scene, f"{options} {look} {size} --json"), scene, rehearsal=rehearsal)

    def count(self, name: str, scene: Scene, options: str, view: str = "") -> Job:
        """Counting turns mesh shaders off, so it is kept apart from what is timed."""
        job = self.bench(name, scene, f"{options} --counts", frames=1, view=view)
        return replace(job, is_timed=False, rehearsal=())

    def field(self) -> Iterator[Job]:
        for name, view in (("", self.sizes.view), ("-large", self.sizes.large_view)):
            yield self.bench(f"field/still{name}", self.scans, f"{FIELD_CAMERAS} {self.against_source}", view=view)
            yield self.bench(f"field/moving{name}", self.scans, f"{FIELD_CAMERAS} {ORBIT}", view=view)
        yield self.count("field/counts", self.scans, FIELD_CAMERAS)

    def million(self) -> Iterator[Job]:
        yield self.bench("million/still", self.many_scans, f"{FIELD_CAMERAS} {self.against_finer}")
        yield self.bench(
            "million/move", self.many_scans, f"--cameras ground --move {self.sizes.million_a_side**2 // 10}"
        )

    def models(self) -> Iterator[Job]:
        for scene, camera in (
            (Scene("apartment", (APARTMENT,)), "--eye 8.5,1.6,-6 --target 11,1,-2"),
            (Scene("porsche", (PORSCHE,)), ""),
        ):
            yield self.bench(f"models/{scene.name}-still", scene, f"{camera} {self.against_source}")
            yield self.bench(f"models/{scene.name}-moving", scene, f"{camera} {self.against_source} {ORBIT}")

    def city(self) -> Iterator[Job]:
        yield self.bench("city/still", self.city_scene, f"--cameras skyline,street,aerial {self.against_finer}")
        yield self.bench("city/flight", self.city_scene, "--path --cuts", frames=self.sizes.flight_frames)
        box = Scene("box", ("demo:box",), is_asset=False)
        yield self.bench("city/box", box, f"--cameras level-{self.sizes.box_level} {self.against_finer}")

    def shore(self) -> Iterator[Job]:
        scene = make_demo("shore", self.sizes.shore)
        yield self.bench("shore/still", scene, "--cameras walk,close,air")
        yield self.bench("shore/flight", scene, "--path --cuts", frames=self.sizes.flight_frames)

    def paint(self) -> Iterator[Job]:
        compared = f"{FIELD_CAMERAS} {self.against_finer}"
        yield self.bench("paint/painted", self.textured, compared, "--random-liveries 1000 --shadows")
        yield self.bench("paint/plain", self.textured, compared)
        yield self.bench("paint/scans", self.scans, compared, "--shadows")

    def mechs(self) -> Iterator[Job]:
        compared = f"--cameras parade,aerial {self.against_finer}"
        yield self.bench("mechs/parade", self.mechs_scene, f"{compared} {self.parade}")
        yield self.bench("mechs/crowd", self.mechs_scene, f"{compared} --demo-count {25 * self.sizes.mech_count}")

    def hangar(self) -> Iterator[Job]:
        # Only the twelfth mech moves.
        yield self.bench("hangar/still", self.hangar_scene, f"{HANGAR_CAMERAS} --demo-count 11")
        yield self.bench("hangar/walking", self.hangar_scene, HANGAR_CAMERAS)
        yield self.bench("hangar/moving", self.hangar_scene, f"{HANGAR_CAMERAS} --orbit 6")

    def lights(self) -> Iterator[Job]:
        size = self.sizes.view.split("x")
        yield Job("lights/all", ("myriad_bench_lights", "floor.myr", *size, str(self.sizes.frames), self.device))

    def forest(self) -> Iterator[Job]:
        yield self.bench("forest/still", self.forest_scene, f"{FOREST_CAMERAS} {self.against_finer}")
        yield self.bench("forest/flight", self.forest_scene, "--path", frames=self.sizes.flight_frames // 2)

    def start(self) -> Iterator[Job]:
        # Lavapipe keeps its code only in the driver's cache.
        environment = {} if self.on_cpu else NO_DRIVER_CACHE
        yield Job("start/loading", ("myriad", "--version"), parse=ignore_output)
        yield Job("start/vulkan", ("myriad", "devices"), parse=ignore_output)
        for scene in (self.scans, self.city_scene, self.mechs_scene, self.forest_scene):
            first = self.bench(f"start/{scene.name}", scene, "--camera 0", frames=1)
            yield replace(first, environment=environment)
            render = self.myriad("render", scene, f"--camera 0 --size {self.sizes.view} -o first.png")
            rehearsal = self.myriad("render", scene, f"--size 64x36 -o {scene.name}.png")
            yield Job(
                f"start/{scene.name}-render", render, scene, ignore_output, rehearsal=rehearsal, environment=environment
            )

        cold = NO_DRIVER_CACHE | {"MYRIAD_CACHE": "empty-cache"}
        job = self.bench("start/cold", Scene("field", ("field.myr",)), "--camera 0", frames=1)
        # An empty cache would not have the asset either.
        build = ("myriad", "build", *self.scans.arguments, "-o", "field.myr")
        yield replace(job, scene=self.scans, before=build, rehearsal=(), environment=cold)

    def collision(self) -> Iterator[Job]:
        command = ("myriad_bench_collision", f"{self.sizes.forest:g}", self.device)
        yield Job("collision/all", command, self.forest_scene, parse_collision)

    def animation(self) -> Iterator[Job]:
        yield Job("animation/all", ("myriad_bench_animation",), parse=parse_animation)

    def popping(self) -> Iterator[Job]:
        for name, model in (("Three Graces", GRACES), ("Damaged Helmet", HELMET), ("Porsche 911", PORSCHE)):
            options = words(f"--dolly --size {self.sizes.view} --json --device {self.device}")
            yield Job(f"popping/{name}", ("myriad", "bench", model, *options), is_timed=False)

    def hardware(self) -> Iterator[Job]:
        views = ((self.scans, FIELD_CAMERAS), (self.mechs_scene, f"--cameras parade {self.parade} --no-liveries"))
        paths = {"desktop": "--raster hardware", "mobile": "--tier mobile", "ordinary": "--reference-lods"}
        for scene, cameras in views:
            for name, path in paths.items():
                yield self.count(f"hardware/{scene.name}-{name}", scene, f"{cameras} {path}")
        for scene, cameras in ((self.scans, FIELD_CAMERAS), (self.forest_scene, FOREST_CAMERAS)):
            yield self.count(f"hardware/{scene.name}-phone", scene, f"{cameras} --tier mobile", self.sizes.phone_view)
        for use in ("on", "off"):
            look = f"--raster hardware --mesh-shaders {use}"
            yield self.bench(f"hardware/mesh-shaders-{use}", self.scans, FIELD_CAMERAS, look, self.sizes.frames // 2)

    def pictures(self) -> Iterator[Job]:
        large = f"--size {self.sizes.picture}"
        small = f"--size {self.sizes.small_picture} --samples 4"
        for name, scene, options in (
            ("hangar", self.hangar_scene, large),
            ("city", self.city_scene, large),
            ("mechs", self.mechs_scene, f"{large} {self.parade}"),
            ("forest", self.forest_scene, f"{large} --time 5.02"),
            ("forest-aerial", self.forest_scene, f"{large} --camera aerial"),
            ("mode-triangle", self.mechs_scene, f"{small} {self.parade} --camera close --mode triangle"),
            ("mode-cluster", self.mechs_scene, f"{small} {self.parade} --camera close --mode cluster"),
            ("mode-lod", self.city_scene, f"{small} --camera downtown --mode lod"),
        ):
            command = (*self.myriad("render", scene, options), "-o", str(self.out / f"{name}.png"))
            yield Job(f"pictures/{name}", command, scene, ignore_output, is_timed=False)

    def ordinary(self) -> Iterator[Job]:
        for scene, options, look in (
            (self.mechs_scene, f"--cameras parade,aerial {self.parade} {self.against_source}", "--no-liveries"),
            (self.forest_scene, f"--cameras ground,aerial {self.against_finer}", PLAIN),
            (self.city_scene, f"--cameras skyline,street {self.against_finer}", ""),
        ):
            yield self.bench(f"ordinary/{scene.name}-myriad", scene, options, look)
            yield self.bench(f"ordinary/{scene.name}-lods", scene, f"{options} --reference-lods", look)
