"""Turns one device's results into the generated parts of the docs. Whatever did not run is left out."""

from collections.abc import Callable

from limits import bytes_written, card_of, floor_ms
from markup import Row, figure, in_words, millions, paragraphs, span, table
from results import Record, Results

# The keys of `gpu_ms` that are not passes of their own.
SUMS = ("visibility", "shadows", "shading", "total", "plants")
SCENE_TITLES = {"field": "Field of scans", "city": "City", "mechs": "Mechs", "forest": "Forest"}


def total_ms(view: Record) -> float:
    return float(view["gpu_ms"]["total"])


def size_of(view: Record) -> str:
    return f"{view['width']}x{view['height']}"


def difference_of(view: Record) -> str:
    if "difference" not in view:
        return ""
    difference = view["difference"]
    truth = f"{difference['pixel_error']:.2g} px" if difference["pixel_error"] > 0 else "source"
    return f"{difference['mean']:.2f}, {difference['p99']} ({truth})"


def error_of(view: Record) -> str:
    """The ordinary renderer reports none: it always keeps to the pixel that is asked for."""
    return figure(view["path"]["pixel_error_p99"] if "path" in view else view["achieved_pixel_error"] or 1, 2)


def caption(results: Results, names: list[str]) -> str:
    devices = dict.fromkeys(results.records[name]["device"] for name in names if results.has(name))
    return f"On {' and '.join(devices)}:" if devices else ""


def scene_facts(results: Results, scene: str, job: str) -> str:
    if not results.has(f"scene/{scene}") or not results.has(job):
        return ""
    info, view = results.output(f"scene/{scene}"), results.views(job)[0]
    return (
        f"{in_words(view['scene_triangles'])} triangles in {view['instances']:,} "
        f"instance{'s' * (view['instances'] != 1)}, from "
        f"{in_words(info['source_triangles'])} unique ones in a file of {millions(info['file_bytes'])} MB, "
        f"at {size_of(view)}."
    )


def frames_table(results: Results, scene: str, jobs: dict[str, str]) -> str:
    """A row for each camera of each job, under the label that `jobs` gives it."""
    views = [(label.format(size=size_of(view)), view) for job, label in jobs.items() for view in results.views(job)]
    columns: dict[str, Callable[[Record], str]] = {
        "Cull and raster": lambda view: figure(view["gpu_ms"]["visibility"]),
        "Shadows": lambda view: figure(view["gpu_ms"]["shadows"]) if view["gpu_ms"]["shadows"] else "",
        "Shade": lambda view: figure(view["gpu_ms"]["shading"]),
        "Frame": lambda view: f"**{figure(total_ms(view))}**",
        "Frame p99": lambda view: figure(view["path"]["total_ms_p99"]) if "path" in view else "",
        "CPU": lambda view: figure(view["cpu_ms"], 2),
        "Triangles": lambda view: millions(view["drawn_triangles"]),
        "Impostors": lambda view: f"{view['drawn_impostors']:,}" if view["drawn_impostors"] else "",
        "Error": error_of,
        "Difference": difference_of,
    }
    used = {title: cell for title, cell in columns.items() if any(cell(view) for _, view in views)}
    rows = [(label, view.get("camera", ""), *(cell(view) for cell in used.values())) for label, view in views]
    facts = f"{scene_facts(results, scene, next(iter(jobs)))} {caption(results, list(jobs))}".strip()
    return paragraphs(facts, table(("", "Camera", *used), rows, labels=2))


def field(results: Results) -> str:
    jobs = {
        "field/still": "{size}, still",
        "field/moving": "{size}, moving",
        "field/still-large": "{size}, still",
        "field/moving-large": "{size}, moving",
    }
    return frames_table(results, "field", jobs)


def passes(results: Results) -> str:
    counted = results.views("field/counts")
    views = [
        view | {"counts": other["counts"]} for view, other in zip(results.views("field/still"), counted, strict=False)
    ]
    card = card_of(views[0]) if views else None

    def row(title: str, times: list[float], names: list[str]) -> Row:
        cells = [title]
        for view, ms in zip(views, times, strict=True):
            cells.append(figure(ms))
            if card:
                floor = sum(floor_ms(card, name, view) for name in names)
                cells.append(f"{floor:.3f} ({figure(ms / floor, 2)}x)")
        return cells

    if not views:
        return ""
    # A pass with nothing to do leaves only the time of its own timestamp.
    names = [name for name in views[0]["gpu_ms"] if name not in SUMS and any(v["gpu_ms"][name] > 0.002 for v in views)]
    rows = [row(f"`{name}`", [view["gpu_ms"][name] for view in views], [name]) for name in names]
    rows.append(row("**Frame**", [total_ms(view) for view in views], names))
    head = ["Pass", *(title for view in views for title in ([view["camera"], "floor"] if card else [view["camera"]]))]
    return paragraphs(caption(results, ["field/still"]), table(head, rows))


def million(results: Results) -> str:
    return frames_table(results, "million", {"million/still": "Still", "million/move": "A tenth moving"})


def models(results: Results) -> str:
    jobs = {
        f"models/{name}-{camera}": f"{title}, {camera}"
        for name, title in (("apartment", "Apartment"), ("porsche", "Porsche 911"))
        for camera in ("still", "moving")
    }
    return frames_table(results, "", jobs)


def flight(results: Results, job: str) -> str:
    for view in results.views(job):
        path = view["path"]
        text = (
            f"Over the {view['frames']:,} frames of the flight, the slowest took {figure(path['total_ms_max'])} ms. "
            f"The error was {figure(path['pixel_error_median'], 2)} pixels at the median and "
            f"{figure(path['pixel_error_max'], 2)} at worst. The process held {millions(view['peak_system_bytes'])} MB "
            "of system memory, the driver's included."
        )
        cuts = view.get("frames_to_settle")
        return f"{text} A cut settled in {min(cuts)} to {max(cuts)} frames." if cuts else text
    return ""


def city(results: Results) -> str:
    jobs = {"city/still": "Still", "city/flight": "Flight", "city/box": "`demo:box`"}
    return paragraphs(frames_table(results, "city", jobs), flight(results, "city/flight"))


def shore(results: Results) -> str:
    texts = [frames_table(results, "shore", {"shore/still": "Still", "shore/flight": "Flight"})]
    for view in results.views("shore/flight"):
        path, cuts = view["path"], view["frames_to_settle"]
        texts.append(
            f"The flight loaded {path['tiles_a_second']:,.0f} tiles a second, and ended with "
            f"{millions(view['texture_gpu_bytes'])} MB of textures. The mip levels that a frame lacked were "
            f"{path['texture_levels_short_median']:g} at the median, and "
            f"{path['texture_levels_short_p99']:g} at the 99th percentile. "
            f"A cut was sharp after {min(cuts)} to {max(cuts)} frames."
        )
    return paragraphs(*texts)


def paint(results: Results) -> str:
    jobs = {"paint/painted": "Paint and shadows", "paint/plain": "Neither", "paint/scans": "Scans, with shadows"}
    return frames_table(results, "paint", jobs)


def mechs(results: Results) -> str:
    return frames_table(results, "mechs", {"mechs/parade": "The demo", "mechs/crowd": "25 times as many"})


def hangar(results: Results) -> str:
    jobs = {"hangar/walking": "The demo", "hangar/moving": "The camera moves too", "hangar/still": "Nothing moves"}
    return frames_table(results, "hangar", jobs)


def lights(results: Results) -> str:
    trials = results.views("lights/all")
    if not trials:
        return ""
    rows = [
        (f"{one['lights']:,}", f"{one['reach']:.1f}", figure(one["ms"]), figure(one["shadowed_ms"])) for one in trials
    ]
    title = f"At {size_of(trials[0])}. {caption(results, ['lights/all'])}"
    return paragraphs(title, table(("Spots", "That reach a pixel", "Frame", "With shadows"), rows))


def forest(results: Results) -> str:
    jobs = {"forest/still": "Still", "forest/flight": "Flight"}
    return paragraphs(frames_table(results, "forest", jobs), flight(results, "forest/flight"))


def ordinary(results: Results) -> str:
    rows: list[Row] = []
    facts = []
    for scene in ("city", "mechs", "forest"):
        ours, theirs = results.views(f"ordinary/{scene}-myriad"), results.views(f"ordinary/{scene}-lods")
        for pair in zip(ours, theirs, strict=False):
            speedup = f"**{figure(total_ms(pair[1]) / total_ms(pair[0]), 2)}**"
            cells: list[Callable[[Record], str]] = [
                lambda view: figure(total_ms(view)),
                lambda view: figure(view["cpu_ms"], 2),
                lambda view: figure(view["resident_gpu_bytes"] / 1e6, 2),
                lambda view: millions(view["drawn_triangles"]),
                error_of,
                lambda view: f"{view['difference']['mean']:.2f}" if "difference" in view else "",
            ]
            both = [" / ".join(cell(view) for view in pair).strip(" /") for cell in cells]
            rows.append((SCENE_TITLES[scene], pair[0]["camera"], speedup, *both))
        if ours and theirs:
            facts.append(f"{SCENE_TITLES[scene].lower()} {in_words(ours[0]['scene_triangles'])}")
            size = size_of(ours[0])
    if not rows:
        return ""
    head = ("", "Camera", "Times as fast", "Frame", "CPU", "Resident, MB", "Triangles", "Error", "Mean difference")
    width = len(head) if any(row[-1] for row in rows) else len(head) - 1
    title = f"At {size}, with these triangles: {', '.join(facts)}. {caption(results, results.names('ordinary'))}"
    return paragraphs(title, table(head[:width], [row[:width] for row in rows], labels=2))


def hardware(results: Results) -> str:
    rows = []
    for scene in ("field", "mechs", "forest"):
        for path in ("desktop", "mobile", "phone", "ordinary"):
            for view in results.views(f"hardware/{scene}-{path}"):
                counts = view["counts"]
                visible = counts.get("visible_triangles")
                rows.append(
                    (
                        f"{SCENE_TITLES[scene]}, {view['camera']}",
                        f"mobile, {size_of(view)}" if path == "phone" else path,
                        error_of(view),
                        millions(view["drawn_triangles"]),
                        millions(counts["submitted_triangles"]),
                        millions(visible) if visible else "",
                        figure(counts["vertex_invocations"] / max(view["drawn_triangles"], 1)),
                        figure(bytes_written(view) / 1e6, 2) if path != "ordinary" else "",
                    )
                )
    head = ("", "Path", "Error", "Drawn", "Submitted", "Visible", "Vertices a drawn triangle", "MB written")
    return paragraphs(caption(results, results.names("hardware")), table(head, rows, labels=2))


def mesh_shaders(results: Results) -> str:
    jobs = {"hardware/mesh-shaders-on": "Mesh shaders", "hardware/mesh-shaders-off": "Vertex shaders"}
    return frames_table(results, "", jobs)


def first_picture_seconds(view: Record) -> float:
    return float(view["setup_ms"] + view["settle_ms"]) / 1000


def start(results: Results) -> str:
    def seconds(job: str) -> str:
        return figure(results.records[job]["seconds"], 2) if results.has(job) else ""

    rows = [
        (
            title,
            figure(view["setup_ms"] / 1000, 2),
            figure(view["settle_ms"] / 1000, 2),
            f"**{figure(first_picture_seconds(view), 2)}**",
            seconds(f"start/{name}-render"),
        )
        for name, title in (SCENE_TITLES | {"cold": "Field of scans, with no cache of shaders"}).items()
        for view in results.views(f"start/{name}")
    ]
    parts = ""
    if results.has("start/loading") and results.has("start/vulkan"):
        parts = (
            f"`myriad --version` takes {seconds('start/loading')} s, and `myriad devices` {seconds('start/vulkan')} s."
        )
    head = ("Seconds", "Set up", "Settle", "First picture", "All of `render`")
    return paragraphs(caption(results, results.names("start")), table(head, rows), parts)


def collision(results: Results) -> str:
    rows = [
        (line["what"], line["outcome"], figure(line["median_ms"]), figure(line["most_ms"]))
        for line in results.views("collision/all")
    ]
    return paragraphs(caption(results, ["collision/all"]), table(("", "Outcome", "Median", "Most"), rows, labels=2))


def animation(results: Results) -> str:
    for output in results.views("animation/all"):
        times = output["ms_by_threads"]
        return paragraphs(f"{output['what']}:", table(("Threads", *times), [("ms", *map(figure, times.values()))]))
    return ""


def popping(results: Results) -> str:
    names = sorted(results.names("popping"))
    rows = [
        (name.partition("/")[2], str(found["steps"]), f"{found['ratio_median']:.2f}", f"{found['ratio_max']:.2f}")
        for name in names
        for found in results.views(name)
    ]
    return paragraphs(caption(results, names), table(("Model", "Steps", "Median", "Worst"), rows))


def headline(results: Results) -> str:
    jobs = {
        "field/still": "A field of scans",
        "million/still": "A million of them",
        "city/flight": "A flight through the city",
        "hangar/walking": "The hangar",
        "mechs/parade": "The mechs",
        "forest/still": "The forest, in wind",
    }
    rows = [
        (
            title,
            in_words(views[0]["scene_triangles"]),
            span(map(total_ms, views)),
            span(view.get("path", {}).get("pixel_error_p99", view["achieved_pixel_error"]) for view in views),
        )
        for job, title in jobs.items()
        if (views := results.views(job))
    ]
    return paragraphs(caption(results, list(jobs)), table(("Scene", "Triangles", "ms a frame", "Error, pixels"), rows))


SECTIONS: dict[str, Callable[[Results], str]] = {
    section.__name__: section
    for section in (
        *(headline, hardware, mesh_shaders, popping, collision, animation, million, city, paint, mechs, forest),
        *(hangar, lights, shore, start, models, ordinary, passes, field),
    )
}
