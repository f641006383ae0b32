"""usage: scans.py OUT.glb SIDE SCAN.glb

Lays out the field of scans: SIDE by SIDE copies of a scan's first mesh in plain grey, and three cameras. It is a glTF
file, so that the ordinary renderer and other programs can draw it too.
"""

import json
import math
import struct
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]

METRES_APART = 3.0
GOLDEN_ANGLE = 2.399963
METRES_A_UNIT = 0.04  # of the scan, whose +Z is up
EYES_AND_TARGETS = {
    "close": ((1.2, 1.5, 1.5), (0.0, 1.2, 0.0)),
    "ground": ((-1.5, 2.6, 1.5), (60.0, 0.0, -75.0)),
    "aerial": ((-10.0, 45.0, 10.0), (60.0, 0.0, -60.0)),
}
# The file's magic, version and length; then the length and the kind of its first chunk.
GLB_HEADER = struct.Struct("<4sIII4s")


def turn(about_x: float, then_about_y: float) -> list[float]:
    """As a quaternion."""
    x, y = about_x / 2, then_about_y / 2
    return [math.sin(x) * math.cos(y), math.cos(x) * math.sin(y), -math.sin(x) * math.sin(y), math.cos(x) * math.cos(y)]


def copy_node(index: int, side: int) -> Json:
    row, column = divmod(index, side)
    return {
        "mesh": 0,
        "translation": [column * METRES_APART, 0, -row * METRES_APART],
        "rotation": turn(math.radians(-90), index * GOLDEN_ANGLE),
        "scale": [METRES_A_UNIT] * 3,
    }


def camera_node(name: str) -> Json:
    eye, target = EYES_AND_TARGETS[name]
    back = [near - far for near, far in zip(eye, target, strict=True)]
    rotation = turn(-math.asin(back[1] / math.dist(eye, target)), math.atan2(back[0], back[2]))
    return {"name": name, "camera": 0, "translation": eye, "rotation": rotation}


def lay_out(scan: bytes, side: int) -> bytes:
    json_end = GLB_HEADER.size + GLB_HEADER.unpack_from(scan)[3]
    nodes = [copy_node(index, side) for index in range(side * side)] + list(map(camera_node, EYES_AND_TARGETS))
    document = json.loads(scan[GLB_HEADER.size : json_end]) | {
        "nodes": nodes,
        "scenes": [{"nodes": list(range(len(nodes)))}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": math.radians(60), "znear": 0.05}}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0.8, 0.8, 0.8, 1], "metallicFactor": 0}}],
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = text + scan[json_end:]
    return GLB_HEADER.pack(b"glTF", 2, GLB_HEADER.size + len(chunks), len(text), b"JSON") + chunks


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(lay_out(Path(sys.argv[3]).read_bytes(), int(sys.argv[2])))
