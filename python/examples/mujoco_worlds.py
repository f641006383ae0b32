"""usage: mujoco_worlds.py OUT.png SCAN... [--worlds N] [--steps N] [--size PIXELS]

Many worlds of an arm that sweeps through scanned objects. MuJoCo moves them, and one call draws them all. At the end,
the depth and the ids are checked against MuJoCo's own ray casts.
"""

import argparse
import math
from typing import Any

import mujoco
import numpy as np
from numpy.typing import NDArray

import myriad

ARM = """
<mujoco>
  <worldbody>
    <geom type="box" size="0.9 0.9 0.02" pos="0 0 -0.02" rgba="0.45 0.3 0.18 1"/>
    <camera pos="0 -0.85 0.6" xyaxes="1 0 0 0 0.55 0.85" fovy="55"/>
    <body pos="0 0.3 0.13">
      <joint name="waist" axis="0 0 1" damping="2"/>
      <geom type="capsule" size="0.05 0.07" rgba="0.1 0.1 0.12 1"/>
      <body pos="0 0 0.12">
        <joint name="shoulder" axis="1 0 0" damping="2"/>
        <geom type="capsule" size="0.035" fromto="0 0 0 0 -0.25 0.08" rgba="0.9 0.3 0.03 1"/>
        <body pos="0 -0.25 0.08">
          <joint name="elbow" axis="1 0 0" damping="2"/>
          <geom type="capsule" size="0.025" fromto="0 0 0 0 -0.12 -0.24" rgba="0.9 0.3 0.03 1"/>
        </body>
      </body>
    </body>
  </worldbody>
  <actuator>
    <position joint="waist" kp="30"/><position joint="shoulder" kp="60"/><position joint="elbow" kp="30"/>
  </actuator>
</mujoco>"""
Y_UP = np.array([[1, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]])
"""From MuJoCo's world, whose +Z is up, to Myriad's."""
SCAN_SIZE = 0.2


def shape_of(geom: Any) -> myriad.Mesh:
    """A box or a capsule, from rings around +Z."""
    if geom.type == mujoco.mjtGeom.mjGEOM_BOX:
        turns = np.pi / 4 + np.linspace(0, 2 * np.pi, 5)
        radii, heights, scale = math.sqrt(2) * np.array([0, 1, 1, 0]), np.array([-1, -1, 1, 1]), geom.size
    else:
        turns, rise = np.linspace(0, 2 * np.pi, 49), np.linspace(-np.pi / 2, np.pi / 2, 26)
        radii, heights, scale = (
            geom.size[0] * np.cos(rise),
            geom.size[0] * np.sin(rise) + geom.size[1] * np.sign(rise),
            1,
        )
    grid = np.stack(
        np.broadcast_arrays(np.outer(radii, np.cos(turns)), np.outer(radii, np.sin(turns)), heights[:, None]), -1
    )
    corner = np.arange(grid.size // 3).reshape(grid.shape[:2])[:-1, :-1].reshape(-1, 1)
    above = len(turns)
    triangles = corner + np.array([0, 1, above + 1, 0, above + 1, above])
    return myriad.Mesh(grid.reshape(-1, 3) * scale, triangles.reshape(-1, 3), base_color=geom.rgba)


def poses_of(positions: list[Any], rotations: list[Any]) -> NDArray[np.float64]:
    """From MuJoCo's arrays for each world."""
    poses = np.tile(np.eye(4), (*np.shape(positions)[:-1], 1, 1))
    poses[..., :3, 3] = positions
    poses[..., :3, :3] = np.reshape(rotations, poses[..., :3, :3].shape)
    return np.asarray(Y_UP @ poses)


def check(model: Any, worlds: list[Any], cameras: myriad.Cameras, out: myriad.Pictures) -> None:
    """Casts a ray through every third pixel. The two differ at outlines, since MuJoCo has lighter scans."""
    rows, columns = np.mgrid[: cameras.size[1] : 3, : cameras.size[0] : 3].reshape(2, -1)
    rays = np.stack([columns, rows, np.ones_like(rows)], -1) @ np.linalg.inv(cameras.intrinsics[0]).T * [1, -1, -1]
    geom = np.zeros(1, np.int32)
    depths, ids = [], []
    for data in worlds:
        for ray in rays @ data.cam_xmat[0].reshape(3, 3).T:
            depths.append(max(mujoco.mj_ray(model, data, data.cam_xpos[0], ray, None, True, -1, geom), 0))
            ids.append(geom[0] + 1)
    agree = np.asarray(out["id"])[:, rows, columns].ravel() == ids
    gaps = np.abs(np.asarray(out["depth"])[:, rows, columns].ravel() - depths)[agree]
    gap = np.quantile(gaps, 0.99)
    print(f"Of {len(ids):,} rays, {agree.mean():.2%} have MuJoCo's id; 99% of those are within {gap:.4f} m")
    if agree.mean() < 0.995 or gap > 0.003 or len(set(ids)) <= model.ngeom:
        raise SystemExit("The pictures differ from MuJoCo's rays, or some shape is out of sight")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("picture")
    parser.add_argument("scans", nargs="+")
    parser.add_argument("--worlds", type=int, default=16)
    parser.add_argument("--steps", type=int, default=30)
    parser.add_argument("--size", type=int, default=192)
    options = parser.parse_args()

    # Myriad draws each scan whole, and gives MuJoCo a light cut of it to collide with.
    spec = mujoco.MjSpec.from_string(ARM)
    scans = [myriad.Model(path) for path in options.scans]
    body_from_scan = []
    for i, scan in enumerate(scans):
        light = scan.to_mesh(triangles=10_000)
        low, high = light.positions.min(axis=0), light.positions.max(axis=0)
        fit = np.diag([*[SCAN_SIZE / max(high - low)] * 3, 1])
        fit[:3, 3] = -fit[:3, :3] @ (low + high) / 2
        body_from_scan.append(Y_UP.T @ fit)
        points = light.positions @ body_from_scan[-1][:3, :3].T + body_from_scan[-1][:3, 3]
        spec.add_mesh(name=f"scan{i}", uservert=points.ravel(), userface=light.triangles.ravel(), maxhullvert=64)
        body = spec.worldbody.add_body(pos=[0.26 * (i - (len(scans) - 1) / 2), -0.15, 0.6 * SCAN_SIZE])
        body.add_freejoint()
        body.add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname=f"scan{i}", density=200)
    model = spec.compile()
    worlds = [mujoco.MjData(model) for _ in range(options.worlds)]

    # An object for each geom of each world, whose id is the geom's number plus one.
    scene = myriad.Scene()
    numbers = np.arange(1, len(worlds) + 1)
    plain = model.ngeom - len(scans)
    shapes = [scene.add(shape_of(model.geom(i)), id=i + 1, world=numbers) for i in range(plain)]
    scanned = [scene.add(scan, id=plain + i + 1, world=numbers) for i, scan in enumerate(scans)]
    focal, middle = options.size / 2 / math.tan(math.radians(model.cam_fovy[0]) / 2), (options.size - 1) / 2
    lens = [[focal, 0, middle], [0, focal, middle], [0, 0, 1]]

    phases = np.random.default_rng(0).uniform(0, 2 * math.pi, len(worlds))
    for step in range(options.steps):
        for data, phase in zip(worlds, phases, strict=True):
            data.ctrl = [0.9 * math.sin(phase + step / 8), 0.15 * math.cos(2 * phase) - 0.15, 0]
            mujoco.mj_step(model, data, nstep=20)
            mujoco.mj_forward(model, data)
        geoms = poses_of([data.geom_xpos for data in worlds], [data.geom_xmat for data in worlds])
        bodies = poses_of([data.xpos for data in worlds], [data.xmat for data in worlds])
        scene.move(shapes, geoms[:, :plain].swapaxes(0, 1))
        scene.move(scanned, (bodies[:, -len(scans) :] @ body_from_scan).swapaxes(0, 1))
        eyes = poses_of([data.cam_xpos[0] for data in worlds], [data.cam_xmat[0] for data in worlds])
        cameras = myriad.Cameras(eyes, lens, (options.size, options.size), world=numbers, convention="opengl")
        out = scene.render(cameras, ("color", "depth", "id"), pixel_error=0.25)

    out["color"].save(options.picture)
    check(model, worlds, cameras, out)


if __name__ == "__main__":
    main()
